// Each real linter, on a file that has an old finding.
import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { scenario } from "@nerviz/testing";
import { expect, test } from "vitest";
import { CRATE, GO_MODULE, linkPackages, needs } from "../../toolchains/test/projects.js";
import lint from "./index.js";

const linkTools = (root) =>
  symlinkSync(resolve("e2e/tools/node_modules"), join(root, "node_modules"), "junction");
const script = {
  path: "src/my é.js",
  old: "debugger;\n",
  fine: "export const a = 1;\n",
  bad: "eval('1');\n",
  install: linkTools,
};
const RULE = (id, pattern) =>
  `id: ${id}\nlanguage: javascript\nseverity: error\nmessage: Not here.\nrule:\n  pattern: ${pattern}\n`;

const LINTERS = {
  ESLint: {
    ...script,
    id: "no-eval",
    files: {
      "eslint.config.mjs": 'export default [{ rules: { "no-debugger": "error", "no-eval": "error" } }];',
    },
  },
  oxlint: {
    ...script,
    id: "no-eval",
    files: { ".oxlintrc.json": { rules: { "no-debugger": "error", "no-eval": "error" } } },
  },
  Biome: { ...script, id: "noGlobalEval", install: linkPackages, files: { "biome.json": {} } },
  "ast-grep": {
    ...script,
    id: "no-eval",
    files: {
      "sgconfig.yml": "ruleDirs: [rules]\n",
      "rules/a.yml": RULE("no-eval", "eval($A)"),
      "rules/b.yml": RULE("no-debugger", "debugger"),
    },
  },
  ruff: {
    program: "ruff",
    id: "F821",
    path: "shop.py",
    old: "print(old)\n",
    fine: "a = 1\n",
    bad: "print(new)\n",
    files: { "ruff.toml": "" },
  },
  "go vet": {
    program: "go",
    id: "assign",
    path: "shop.go",
    start: "package shop\n",
    old: "func Old(a int) { a = a }\n",
    fine: "func Fine() {}\n",
    bad: "func New(b int) { b = b }\n",
    files: { "go.mod": GO_MODULE["go.mod"] },
  },
  clippy: {
    program: "cargo-clippy",
    id: "clippy::needless_return",
    path: "src/lib.rs",
    old: "pub fn old(a: &[i32]) -> bool { a.len() == 0 }\n",
    fine: "pub fn fine() {}\n",
    bad: "pub fn new() -> i32 { return 1; }\n",
    files: { "Cargo.toml": CRATE["Cargo.toml"], "clippy.toml": "" },
  },
};

test.for(Object.keys(LINTERS))("%s holds the stop and the commit on a new finding only", (name, context) => {
  const { program, install, id, path, start = "", old, fine, bad, files } = LINTERS[name];
  if (program) needs(context, program);
  const setup = {
    modes: [lint],
    files: { "package.json": {}, ".gitignore": "node_modules", [path]: start + old, ...files },
  };
  return scenario(setup, async (session, commands) => {
    install?.(session.root);
    await session.prompt("Go on");
    await session.write(path, start + fine + old).passes();
    await session.stop().passes();

    await session.prompt("Go on");
    await session.write(path, start + fine + old + bad).passes();
    const { reason } = await session.stop().blocks(name, `${path}:${start ? 4 : 3}:`, id);
    expect(reason.match(/:\d: /g)).toHaveLength(1);
    await session.shell("git commit -am more").blocks(id);
    expect(await commands.find("lint")).toHaveLength(2);
    expect(await commands.doctor("lint")).toEqual([
      { status: "pass", text: `Changes are linted with ${name}.` },
    ]);
    expect(session.git("status", "--porcelain", "-z")).toBe(` M ${path}\0`);
  })();
});
