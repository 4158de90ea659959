import fc from "fast-check";
import { expect, test } from "vitest";
import { couldMatchInside, globProblem, matchesGlobs } from "./globs.js";

const linux = { os: "linux" } as const;

test.each([
  [
    ["docs/**"],
    ["docs/a.md", "docs/.x/.y", "docs/new\nline"],
    ["docs2/a", "src/docs/a", "Docs/a", "/docs/a"],
  ],
  [["docs"], ["docs", "docs/a/b"], ["docs.md"]],
  [["./docs/", "src\\lib\\**"], ["docs/a", "src/lib/a"], ["src/a"]],
  [["docs/*"], ["docs/a"], ["docs/a/b"]],
  [["**/*.md"], ["a.md", ".github/a.md"], ["a.mdx", "/tmp/a.md", "E:/a.md"]],
  [["!src/gen/**", "src/**"], ["src/a"], ["src/gen/a", "README.md"]],
  [["!secrets/**"], ["a"], ["secrets/a"]],
  [[], [], ["a"]],
  [["."], ["a/b"], []],
  [["app/(auth)/**/*.ts"], ["app/(auth)/x/a.ts"], ["app/auth/x/a.ts"]],
  [
    ["app/[id]/*", "app/[[...slug]]/*"],
    ["app/[id]/a", "app/[[...slug]]/a"],
    ["app/i/a", "app/s/a"],
  ],
  [["pages/*/[user-id].tsx"], ["pages/a/[user-id].tsx"], ["pages/a/b.ts"]],
  [["src/*.[jt]s", "*.{md,txt}"], ["src/a.js", "src/a.ts", "a.txt"], ["src/a.cs"]],
  [["a+b/$c/*"], ["a+b/$c/d"], ["aab/$c/d"]],
  [["ação/*".normalize("NFD")], ["ação/a", "ação/a".normalize("NFD")], ["acao/a"]],
])("%j", (globs, matching, others) => {
  expect([...matching, ...others].filter((path) => matchesGlobs(path, globs, linux))).toEqual(matching);
});

test("letter case does not count where the disk ignores it", () => {
  for (const os of ["win32", "darwin"] as const)
    expect(matchesGlobs("SRC/A.TS", ["src/*.ts"], { os })).toBe(true);
});

test("a folder matches as written, whatever signs its name holds", () => {
  const name = fc.stringMatching(/^[a-c@+()$^. é-]{1,8}$/).filter((each) => !/^\.+$/.test(each));
  const folder = fc.oneof(
    name,
    name.map((each) => `[${each}]`),
  );
  fc.assert(fc.property(folder, (each) => matchesGlobs(`x/${each}/y/a.ts`, [`*/${each}/**/*.ts`], linux)));
});

test("a glob that would backtrack without end is named instead", () => {
  const glob = `${"*a".repeat(16)}*b`;
  expect(matchesGlobs(`${"a".repeat(16)}b`, [glob])).toBe(true);
  expect(() => matchesGlobs("a".repeat(100), [glob])).toThrow(`the glob ${glob} takes too long`);
});

test("the order of a list does not matter", () => {
  const glob = fc.constantFrom("a/**", "!a/b/**", "**/c", "!**/c", "b", "*");
  const path = fc
    .array(fc.constantFrom("a", "b", "c"), { minLength: 1, maxLength: 3 })
    .map((each) => each.join("/"));
  fc.assert(
    fc.property(
      fc.array(glob),
      path,
      (globs, each) => matchesGlobs(each, globs) === matchesGlobs(each, globs.toReversed()),
    ),
  );
});

test.each(["", "!", "/docs/**", "../a", "a/../b", "~/a", "C:\\a"])("%j can never match", (glob) => {
  expect(globProblem(glob)).toBeDefined();
});

test.each([
  ["src/generated/b.ts", ["src/**", "!**/generated"], false],
  ["packages/a/docs/b.md", ["packages/*/docs"], true],
  ["adr/1.md", ["{docs,adr}"], true],
  ["docs/a/b.md", ["docs/*"], false],
])("a glob that ends in a name covers that folder: %s in %j is %s", (path, globs, expected) => {
  expect(matchesGlobs(path, globs)).toBe(expected);
});

test.each([
  ["docs", ["docs/UC-*/**"], true],
  ["docs/UC-1/a", ["docs/UC-*/**"], true],
  ["docs/other", ["docs/UC-*/**"], false],
  ["docs/a", ["docs/*.md"], false],
  ["docs/a/b", ["docs"], true],
  ["anywhere", ["**/*.md"], true],
  ["b", ["{a,b}/x.md"], true],
  ["src", ["src/**", "!src/generated/**"], true],
  ["src/generated", ["src/**", "!src/generated/**"], false],
  ["src", [], false],
  ["packages/a/test/fixtures", ["packages/*/test"], true],
  ["packages/a/src", ["packages/*/test"], false],
  ["src/x", ["{src,test}"], true],
  ["app/[id]/x", ["app/[id]"], true],
])("something inside %s could match %j: %s", (folder, globs, expected) => {
  expect(couldMatchInside(folder, globs, { os: "linux" })).toBe(expected);
});
