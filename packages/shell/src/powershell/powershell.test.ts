import { expect, test } from "vitest";
import { fixture } from "../fixture.js";

const { look, effects, reads } = fixture({}, "powershell");
const bash = fixture();

test.each([
  [`Write-Host "a > b" 'rm c' 2>&1 > $null # > d\n<# rm e #>`, ""],
  ["git commit -m @'\nit's > rm a\n'@; git show stash@{0}; Remove-Item a -WhatIf", ""],
  ["'x' > a; dir *>> src\\b", "write a; append src/b"],
  ["Set-Content -Value x -Path a; 'x' | Out-File -Enc utf8 b -Append; ac c x", "write a; append b; append c"],
  [
    "New-Item -ItemType Directory -Force a, src; ni -Path docs -Name b; md c",
    "mkdir a; write docs/b; mkdir c",
  ],
  ["Remove-Item -Recurse docs\\*", "tree docs [*]; delete docs/guide.md"],
  ["del -LiteralPath 'a[1]' -ErrorAction Stop; rm src -r -Include *.log", "delete a[1]; tree src [*.log]"],
  [
    "Copy-Item README.md docs; mv src -Dest lib; ren docs/a b",
    "write docs/README.md < README.md; tree lib < src; move src; write docs/b < docs/a; move docs/a",
  ],
  ["cd src; rm a; Push-Location lib; rm b; popd; rm c", "delete src/a; delete src/lib/b; delete src/c"],
  [`$P = 'a'; rm "$p.txt" ; rm $HOME\\b; rm $env:TEMP/c`, "delete a.txt; delete home/b; delete /temp/c"],
  ["if (Test-Path a) { rm a; cd src }; rm b", "delete a; ?"],
  ["gci | Remove-Item; rm (Join-Path a b); iex $x", "?; ?; ?"],
  ["echo 'a", "!"],
  ["if (a) { b", "!"],
])("%s", (command, expected) => expect(effects(command)).toBe(expected));

test("git is read as in bash", () => {
  const [program] = look(`$env:HUSKY = '0'; & "C:\\Git\\git.exe" push \`\n -f`).programs;
  expect(program).toMatchObject({
    name: "git",
    env: { HUSKY: "0" },
    git: { command: "push", options: { force: [] } },
  });
});

test("reads", () => {
  expect(reads("Get-Content -Tail 3 a; type b; sls x c")).toBe("a; b; c");
});

test("started from bash", () => {
  expect(bash.effects("pwsh -NoProfile -Command 'Remove-Item a'")).toBe("delete a");
});

test("variables that are never closed end at the limit of nesting, not at that of time", async () => {
  expect((await look(`a${"${".repeat(100_000)}`)).problem).toContain("nests");
});
