import { scenario } from "@nerviz/testing";
import { expect, test } from "vitest";
import { CRATE, GO_MODULE, linkPackages, mavenProject, needs } from "../../../toolchains/test/projects.js";
import check from "../index.js";

/** The project has an old error in `old`. An edit of `path` breaks it further, and the next mends that. */
const blamesOnlyTheEdit = (files, { path, broken, mended, error, old }) =>
  scenario(
    {
      modes: [check],
      options: { check: { slowSeconds: 100 } },
      files: { ...files, ".gitignore": "node_modules" },
    },
    async (session) => {
      linkPackages(session.root);
      await session.prompt("Go on.").passes();
      const { reason } = await session.write(path, broken).blocks(error);
      expect(reason).not.toContain(old);
      expect(await session.write(path, mended).passes()).toMatchObject({ note: "" });
      await session.stop().passes();
      expect(session.git("status", "--porcelain", "--ignored")).toBe(
        ` M ${path}\n!! .nerviz/\n!! node_modules\n`,
      );
    },
  )();

test("tsc, where the error is in a file that was not edited", () =>
  blamesOnlyTheEdit(
    {
      "package.json": {},
      "tsconfig.json": { compilerOptions: { types: [], lib: ["es5"], skipLibCheck: true } },
      "price.ts": "export const total = () => 1;",
      "cart.ts": 'import { total } from "./price";\ntotal();',
      "old.ts": "export const n: string = 1;",
    },
    {
      path: "price.ts",
      broken: "export const total = (n: number) => n;",
      mended: "export const total = (n = 1) => n;",
      error: "cart.ts:2: TS2554",
      old: "old.ts",
    },
  ));

test("javac through Maven", (context) =>
  blamesOnlyTheEdit(
    { ...mavenProject(context), "core/src/main/java/Old.java": "class Old { String n = 1; }" },
    {
      path: "core/src/main/java/Price.java",
      broken: "class Price { int n = rate; }",
      mended: "class Price {}",
      error: "Price.java:1: cannot find symbol: variable rate",
      old: "Old.java",
    },
  ));

test("Cargo", (context) => {
  needs(context, "cargo");
  const start = "mod old;\n";
  return blamesOnlyTheEdit(
    { ...CRATE, "src/lib.rs": start, "src/old.rs": "pub fn n() -> bool { 1 }" },
    {
      path: "src/lib.rs",
      broken: `${start}pub fn a() -> i32 { "" }`,
      mended: `${start}pub fn a() {}`,
      error: "src/lib.rs:2: E0308",
      old: "old.rs",
    },
  );
});

test("Go", (context) => {
  needs(context, "go");
  return blamesOnlyTheEdit(
    { ...GO_MODULE, "price/old.go": "package price\nvar n string = 1" },
    {
      path: "price/price.go",
      broken: "package price\nvar A = b",
      mended: "package price",
      error: "price.go:2: undefined: b",
      old: "old.go",
    },
  );
});

test("Python's syntax", (context) => {
  needs(context, "python3");
  return blamesOnlyTheEdit(
    { "a.py": "", "old.py": "(" },
    { path: "a.py", broken: "\ndef f(:", mended: "x = 1", error: "a.py:2: SyntaxError", old: "old.py" },
  );
});

test.for([
  ["python3", "old/a.py", { "old/a.py": "x = 1" }],
  ["go", "old/a_test.go", { ...GO_MODULE, "old/a_test.go": "package old\n" }],
])("with %s, moving %s away and deleting it are no errors", ([program, path, files], context) => {
  needs(context, program);
  const moved = path.replace("old/", "new/");
  return scenario({ modes: [check], options: { check: { slowSeconds: 100 } }, files }, async (session) => {
    await session.prompt("Tidy up.").passes();
    session.put({ "new/README.md": "" });
    await session.shell(`git mv ${path} ${moved}`, () => session.git("mv", path, moved)).passes();
    await session.stop().passes();
    await session.prompt("Drop it.").passes();
    await session.shell(`git rm -f ${moved}`, () => session.git("rm", "-f", moved)).passes();
    await session.stop().passes();
  })();
});

test.for([
  ["an old syntax error", { "src/old.ts": "export const = ;" }, {}],
  ["an error in the options", {}, { noSuchOption: true }],
])("tsc that sees no types after %s is reported", ([, files, options]) =>
  scenario(
    {
      modes: [check],
      files: {
        ".gitignore": "node_modules",
        "tsconfig.json": { compilerOptions: { types: [], lib: ["es5"], ...options } },
        "src/b.ts": "",
        ...files,
      },
    },
    async (session) => {
      linkPackages(session.root);
      await session.prompt("Go on.");
      await session.write("src/a.ts", "export const a = 1;").warns("new errors may be missed");
    },
  )(),
);

test("a Python that is older than the project's blocks nothing", (context) => {
  needs(context, "python3");
  return scenario(
    { modes: [check], files: { "pyproject.toml": '[project]\nrequires-python = ">=3.99"' } },
    async (session) => {
      await session.prompt("Go on.");
      await session.write("a.py", "future syntax").warns("The project needs Python 3.99");
    },
  )();
});

test("an old violation stays old behind a git filter", () =>
  scenario(
    { modes: [check], options: { check: { commands: [], patterns: [{ in: "src/**", forbid: "TODO" }] } } },
    async (session) => {
      for (const way of ["clean", "smudge"])
        session.git("config", `filter.turn.${way}`, "tr A-Za-z N-ZA-Mn-za-m");
      session.put({ ".gitattributes": "src/* filter=turn", "src/a.txt": "TODO\n" });
      session.git("add", "--all");
      session.git("commit", "--message=filtered");
      await session.prompt("Go on.");
      await session.shell("node more.js", () => session.put({ "src/a.txt": "TODO\nmore\n" }));
      await session.stop().passes();
      await session.shell("git commit -am x").passes();
      await session.shell("node more.js", () => session.put({ "src/a.txt": "TODO\nTODO too\n" }));
      await session.shell("git commit -am x").blocks("src/a.txt:2");
    },
  )());
