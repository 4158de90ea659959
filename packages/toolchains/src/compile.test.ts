import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CRATE, GO_MODULE, linkPackages, mavenProject, needs } from "../test/projects.js";
import { scratch } from "../test/scratch.js";
import { ERROR_FORMATS, errorReader } from "./errors.js";

/** Runs the real compiler, and checks that it leaves nothing behind. */
function errorsOf(file, files, setUp = (_root) => {}) {
  const { root, toolchains } = scratch(files);
  setUp(root);
  const listing = (folder = root) =>
    readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => name !== ".nerviz")
      .flatMap((entry) => [entry.name, ...(entry.isDirectory() ? listing(join(folder, entry.name)) : [])]);
  const before = listing();
  const { argv, cwd, env, errorsIn } = toolchains.compilerOf(file).prepare(join(root, ".nerviz"));
  const output = spawnSync(argv[0], argv.slice(1), {
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
  });
  expect(listing()).toEqual(before);
  const errors = errorsIn(output);
  expect(errors, output.stdout + output.stderr).not.toEqual([]);
  return errors;
}

test("tsc, on the referenced config that lists the file", () => {
  const compilerOptions = {
    composite: true,
    emitDeclarationOnly: true,
    types: [],
    lib: ["es5"],
    skipLibCheck: true,
  };
  const files = {
    "web/tsconfig.json":
      '\uFEFF{ "files": [], // none\r\n "references": [{ "path": "./node.json" }, { "path": "./app.json" },] }',
    "web/node.json": { include: ["vite.config.ts"] },
    "web/app.json": { compilerOptions, include: ["src"] },
    "web/src/(auth)/a b.ts": '\nexport const n: number = "one";',
  };
  expect(errorsOf("web/src/(auth)/a b.ts", files, linkPackages)).toEqual([
    {
      path: "web/src/(auth)/a b.ts",
      line: 2,
      code: "TS2322",
      message: "Type 'string' is not assignable to type 'number'.",
    },
  ]);
});

test("tsc, against the sources of a referenced project that was never built", () => {
  const compilerOptions = { composite: true, outDir: "dist", types: [], lib: ["es5"], skipLibCheck: true };
  const files = {
    "core/tsconfig.json": { compilerOptions },
    "core/a.ts": "export const total = 3;",
    "app/tsconfig.json": { compilerOptions, references: [{ path: "../core" }] },
    "app/b.ts": 'import { total } from "../core/a";\nexport const text: string = total;',
  };
  expect(errorsOf("app/b.ts", files, linkPackages)).toMatchObject([
    { path: "app/b.ts", line: 2, code: "TS2322" },
  ]);
});

test("Cargo, with a lock file that is out of date and stays so", (context) => {
  needs(context, "cargo");
  let lock = "";
  const files = { ...CRATE, "Cargo.lock": "version = 3\n", "src/lib.rs": "pub fn a() { b() }" };
  expect(
    errorsOf("src/lib.rs", files, (root) => {
      lock = join(root, "Cargo.lock");
    }),
  ).toMatchObject([{ path: "src/lib.rs" }]);
  expect(readFileSync(lock, "utf8")).toBe("version = 3\n");
});

test("Maven, with the modules that it needs", (context) => {
  const path = "app/src/main/java/Cart.java";
  const files = { ...mavenProject(context), [path]: "class Cart {\n int n = Price.total() + tax; }" };
  expect(errorsOf(path, files)).toEqual([{ path, line: 2, message: "cannot find symbol: variable tax" }]);
});

test("Gradle", (context) => {
  needs(context, "gradle");
  const path = "app/src/main/java/Cart.java";
  const files = {
    "gradle.properties": "org.gradle.daemon=false\norg.gradle.configuration-cache=true",
    "settings.gradle": 'include "app", "core"',
    "core/build.gradle": 'plugins { id "java" }',
    "core/src/main/java/Price.java": "public class Price {}",
    "app/build.gradle": 'plugins { id "java" }\ndependencies { implementation project(":core") }',
    [path]: "class Cart extends Price {\n int n = tax; }",
  };
  expect(errorsOf(path, files)).toEqual([{ path, line: 2, message: "cannot find symbol: variable tax" }]);
});

test("Cargo, in a workspace with no lock file", (context) => {
  needs(context, "cargo");
  const files = {
    "Cargo.toml": '[workspace]\nmembers = ["shop"]\nresolver = "2"',
    "shop/Cargo.toml": CRATE["Cargo.toml"],
    "shop/src/lib.rs": 'pub fn total() -> i32 {\n "3" }',
  };
  expect(errorsOf("shop/src/lib.rs", files)).toMatchObject([
    { path: "shop/src/lib.rs", line: 2, code: "E0308" },
  ]);
});

test.for(["price/tax.go", "price/tax_test.go"])("Go, for %s", (path, context) => {
  needs(context, "go");
  const files = { ...GO_MODULE, [path]: "package price\n\nvar n = rate\n" };
  expect(errorsOf(path, files)).toEqual([{ path, line: 3, message: "undefined: rate" }]);
});

test("Python, with no manifest", (context) => {
  needs(context, "python3");
  expect(errorsOf("-a.py", { "-a.py": "\uFEFFx = 1\r\ndef (:\r\n" })).toMatchObject([
    { path: "-a.py", line: 2, code: "SyntaxError" },
  ]);
});

test("JavaScript is compiled under checkJs only, and a circle of configs ends", () => {
  const { toolchains } = scratch({
    "a/tsconfig.json": { extends: "./tsconfig", references: [{ path: "." }] },
    "b/tsconfig.json": { extends: ["../base"] },
    "base.json": { compilerOptions: { checkJs: true } },
  });
  const ids = ["a/x.js", "a/x.ts", "b/x.js", "x.ts"].map((file) => toolchains.compilerOf(file)?.id);
  expect(ids).toEqual([undefined, "tsc a/tsconfig.json", "tsc b/tsconfig.json", undefined]);
});

test("an error is found among any other output, whatever its file is called", () => {
  const errorsIn = errorReader([ERROR_FORMATS.tsc], (path) => path);
  const name = fc.stringMatching(/^[a-zé([][a-z é()[\]/-]{0,20}\.ts$/);
  fc.assert(
    fc.property(name, fc.nat(), fc.string(), fc.constantFrom("\n", "\r\n"), (path, line, noise, end) => {
      const stdout = [noise, `${path}(${line},1): error TS1: Bad (1,2).`, noise].join(end);
      expect(errorsIn({ stdout, stderr: "" })).toEqual([{ path, line, code: "TS1", message: "Bad (1,2)." }]);
    }),
    { numRuns: Number(process.env.RUNS ?? 100) },
  );
});
