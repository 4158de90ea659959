import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { fixture } from "../fixture.js";

const { root, look, effects } = fixture({
  ".git/config":
    '[alias]\r\n\tpf = push --force # why\r\n\tstatus = push\r\n\tnuke = "!rm -r src; git pf"\r\n\tloop = loop\r\n',
  "home/.gitconfig": "\uFEFF[include]\n path = ~/more\n[Alias]\n pf = status\n UP = pf origin\n",
  "home/more": "[alias] ci = commit -m 'a b'\n",
  ".git/refs/heads/docs": "",
  ".git/packed-refs": "1 refs/heads/linked\n",
  "linked/.git": "gitdir: ../.git/worktrees/linked\n",
  ".git/worktrees/linked/commondir": "../..\n",
});
const git = (command) => look(command).programs.at(-1).git;

describe("options", () => {
  test.each([
    ["git push -uf", { "set-upstream": [], force: [] }],
    ["git push --force-w=a -n --mirr", { "force-with-lease": ["a"], "dry-run": [], mirror: [] }],
    ["git push -f --no-force -o -f", { "no-force": [], "push-option": ["-f"] }],
    ["git commit -m --no-verify -m -n", { message: ["--no-verify", "-n"] }],
    ["git commit -nam x", { "no-verify": [], all: [], message: ["x"] }],
    ["git commit -mn -Sn -un", { message: ["n"], "gpg-sign": ["n"], "untracked-files": ["n"] }],
    ["git commit --no-veri --no-edit", { "no-verify": [], "no-edit": [] }],
    ["git commit -n --verify", { verify: [] }],
    ['git commit --fixup -n -m "$M"', { fixup: ["-n"], message: ['"$M"'] }],
    ["git merge -n --no-ff", { n: [], "no-ff": [] }],
    ["git pull --no-verify", { "no-verify": [] }],
    ["git branch -D a", { delete: [], force: [] }],
    ["git checkout -B a", { B: ["a"] }],
    ["git reset --har", { hard: [] }],
    ["git clean -fe -n", { force: [], exclude: ["-n"] }],
    ["git restore -SW a", { staged: [], worktree: [] }],
  ])("%s", (command, options) => expect(git(command).options).toEqual(options));
});

test("the folder, the settings, the operands and the paths", () => {
  const variables = "V=1 GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=A.b GIT_CONFIG_VALUE_0=c";
  expect(
    git(
      `${variables} git --no-pager -C src -C lib -c core.hooksPath=x --config-env d.e=V checkout main -- -f`,
    ),
  ).toEqual({
    command: "checkout",
    cwd: `${root}/src/lib`,
    config: { "a.b": "c", "core.hookspath": "x", "d.e": "1" },
    options: {},
    operands: ["main"],
    paths: ["-f"],
  });
});

test.each([
  ["src README.md", [], ["src", "README.md"]],
  ["main gone", ["main"], ["gone"]],
  ["docs", ["docs"], []],
  ["docs/", [], ["docs/"]],
  ["linked", ["linked"], []],
  ["-b new src", ["src"], []],
])("checkout %s tells branches from paths as git does", (words, operands, paths) => {
  expect(git(`git checkout ${words}`)).toMatchObject({ operands, paths });
});

test("every option that takes a value in the installed git takes one here", () => {
  const repository = `${root}/real`;
  expect(spawnSync("git", ["init", repository]).status).toBe(0);
  const valued =
    "push commit add rm apply reset clean checkout switch restore branch merge rebase am cherry-pick revert pull"
      .split(" ")
      .flatMap((command) => {
        const { stdout, stderr } = spawnSync("git", [command, "-h"], { cwd: repository, encoding: "utf8" });
        const lines = `${stdout}${stderr}`.matchAll(/^ {4}(?:(-\w), )?--(?:\[no-\])?([\w-]+) <.*/gm);
        return [...lines].flatMap(([, letter, name]) =>
          [letter ?? [], `--${name}`].flat().map((spelling) => [`git ${command} ${spelling} -n`, name]),
        );
      });
  expect(valued.length).toBeGreaterThan(50);
  for (const [command, name] of valued) expect(git(command).options, command).toEqual({ [name]: ["-n"] });
});

describe("aliases", () => {
  test.each([
    ["git -c alias.x='reset --hard' x", { command: "reset", options: { hard: [] } }],
    ["git up main", { command: "push", options: { force: [] }, operands: ["origin", "main"] }],
    ["git ci", { command: "commit", options: { message: ["a b"] } }],
    ["git -C linked pf", { command: "push" }],
    ["git status", { command: "status" }],
    ["git loop", { command: "loop" }],
    ["git push -f --help", { command: "help" }],
    ["git -c a.b=c nuke origin", { command: "push", operands: ["origin"], config: { "a.b": "c" } }],
  ])("%s", (command, expected) => expect(git(command)).toMatchObject(expected));
});

describe("writes", () => {
  const rename = "diff --git a/src/a.ts b/src/z.ts\nrename from src/a.ts\nrename to src/z.ts\n";
  const accented = 'diff --git "a/\\303\\251" "b/\\303\\251"\nnew file mode 100644\n';
  test.each([
    ["git checkout .; git restore a; git reset --hard; git clean -f; git stash; git pull; git init", ""],
    [
      "git rm --cached a; git rm -n a; git mv -n a b; git apply --check x; git apply --stat x; git apply --cached x",
      "",
    ],
    ["git log --grep --output=a; git config -f a b.c", ""],
    ["git -C src mv a.ts lib", "write src/lib/a.ts < src/a.ts; move src/a.ts"],
    ["git rm -r docs 'src/*.log' .", "delete docs; tree src [*.log]; tree ."],
    ["cd docs; git nuke", "delete src"],
    [
      `git apply <<'E'\n${rename}${accented}E`,
      "write src/z.ts < src/a.ts; move src/a.ts; write src/z.ts; write é",
    ],
    [`cat > p <<'E'\n${accented}E\ngit apply -R p`, "write p; delete é"],
    ["git diff | git apply", "?"],
    [
      "git clone --depth 1 git@h:o/r.git; git clone u d; git init n; git worktree add -b x ../w",
      "mkdir r; tree r; mkdir d; tree d; mkdir n/.git; mkdir ../w; tree ../w",
    ],
    ["git diff --output=a; git archive -o b HEAD; git format-patch -1", "write a; write b; tree . [*.patch]"],
    ["git ls-files '*.md' | xargs rm; git grep -l x -- src | xargs rm", "tree . [*.md]; tree src"],
  ])("%s", (command, expected) => expect(effects(command)).toBe(expected));
});
