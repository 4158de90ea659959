import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { importReaderOf } from "../imports.js";
import { Sources } from "./sources.js";

const importsOf = (file, text) => importReaderOf(file).importsOf(text, `/app/${file}`, new Sources("/app"));
const namesOf = (file, text) => importsOf(file, text).map(({ names, specifier }) => names[0] ?? specifier);

test.each([
  ["a.ts", 'import a from "a"; import type { B } from "b"; import "c"; import * as from from "d"', "a b c d"],
  ["a.ts", 'export * from "a"; export type { B } from "b"; export * as c from "c" with { x: "y" }', "a b c"],
  ["a.ts", 'import a = require("a"); let b: import("b").B; await import(/* c */ `c`, {})', "a b c"],
  ["a.cjs", '#!/usr/bin/env node\nif (x) return; require("a")', "a"],
  [
    "a.ts",
    'import(`../infra/${name}`); require("./db/x" + n); import(name); require(`${x}`)',
    "../infra/* ./db/*",
  ],
  ["a.ts", '// import "a"\n/* import "b" */ "import \'c\'"; `import "d" ${require("e")}`', "e"],
  ["a.ts", 'x = /import "a"[/`]/; y = 1 / 2; import "b"; z = 3 / 4', "b"],
  ["a.ts", 'x.require("a"); x?.import("b"); Array.from("c"); require.resolve("d"); o = { from: "e" }', ""],
  ["a.ts", 'const n = <number>x; import "a"', "a"],
  ["a.tsx", 'x = <p from="a">don\'t import "b" {require("c")}</p>; import "d"', "c d"],
  ["a.tsx", 'const id = <T,>(x: T) => x; type F = <T>(x: Array<T>) => T; import "a"', "a"],
  ["a.tsx", 'interface I { <T>(x: T): T }\nimport "a"', "a"],
  ["a.tsx", 'x = <List<Row | null> a="1">import "a"</List>; y = <L<R> />; import "b"', "b"],
  ["a.tsx", 'const A = () => <div><p>unfinished\nimport "a"', "a"],
  ["a.ts", 'import { a, from "a"\nclass {{{ "open\nimport b from "b"', "a b"],
  [
    "a.vue",
    '<!-- <script>import "a"</script> --><p>import "b"</p><script lang="ts">import "c"</script>',
    "c",
  ],
  [
    "A.java",
    "package p.Q; import a.b.C; import static d.E.f; import g . /* */ h.*; import module i.j;",
    "a.b.C d.E.f g.h.* i.j",
  ],
  [
    "A.java",
    "@a.B class C extends d.E { java.util.UUID f = new g.H(i.Jj.k()); }",
    "a.B d.E java.util.UUID g.H i.Jj",
  ],
  ["A.java", 'class A { /* a.Bb */ char c = \'"\'; String s = """\n"a.Bb\\"""\n""" + "a.Bb"; } // a.Bb', ""],
  [
    "A.java",
    "class A { int f(O org) { return org.plan.MAX + x.Send() + y().a.Bb + this.a.Bb + c.MAX; } }",
    "",
  ],
  ["A.java", 'class A { void f( { "open\n a.Bb c;', "a.Bb"],
  [
    "a.py",
    "import a, b.c as d\nfrom e.f import (\n  g as h, # import x\n  i,\n)\nfrom j import *",
    "a b.c e.f.g e.f.i j",
  ],
  ["a.py", "if X: import a; import b\r\nfrom c \\\r\n  import d\r\n", "a b c.d"],
  ["p/q/a.py", "from . import a\nfrom ..b.c import d", "p.q.a p.b.c.d"],
  [
    "a.py",
    'importlib.import_module("a.b"); __import__(\'c\'); import_module(name); import_module("x" + y)',
    "a.b c",
  ],
  ["a.py", "'''\nimport a\n''' # import b\nr\"\\\" import c\"\nyield from d\nraise E from f", ""],
  ["a.py", "def f(:\n  x = 'open\nimport a", "a"],
  [
    "a.go",
    'package p\nimport "a"\nimport (\n  b "b/c"\n  // "d"\n  _ `e`\n)\nvar s = `import "f"` + "g"',
    "a b/c e",
  ],
  ["a.go", 'package p\nimport (\n  "a"\nfunc f() { g("b") }', "a"],
])("%s: %j", (file, text, expected) => {
  expect(namesOf(file, text).join(" ")).toBe(expected);
});

function byTypeScript(file, text) {
  const found = [];
  const visit = (node) => {
    const isCall = ts.isCallExpression(node) && /^(import|require)$/.test(node.expression.getText(tree));
    const name = isCall
      ? node.arguments[0]
      : ts.isImportTypeNode(node)
        ? node.argument.literal
        : node.moduleSpecifier;
    if (name && ts.isStringLiteralLike(name)) found.push(name.text);
    ts.forEachChild(node, visit);
  };
  const tree = ts.createSourceFile(file, text, ts.ScriptTarget.Latest);
  visit(tree);
  return found;
}

test("finds what TypeScript's parser finds in guard's sources", () => {
  const folder = join(import.meta.dirname, "../../../mode-guard/src");
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".ts"));
  expect(files.length).toBeGreaterThan(50);
  for (const file of files) {
    const text = readFileSync(join(folder, file), "utf8");
    expect(
      importsOf(file, text).map(({ specifier }) => specifier),
      file,
    ).toEqual(byTypeScript(file, text));
  }
});

test("finds what TypeScript's parser finds in any mix of TSX", () => {
  const leaves = [
    'import("a")',
    'require("b")',
    "\"import('x')\"",
    "/[`'\"]/",
    "a / b",
    "a < b",
    "f<T>(a)",
    "<br />",
  ];
  const { expression } = fc.letrec((tie) => ({
    expression: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(...leaves),
      ...[
        (a, b) => `[${a}, /* import("x") */ ${b}]`,
        (a, b) => `\`import("x") \${${a}} ' \${${b}}\``,
        (a, b) => `<p id='"' b={${a}}>don't import("x") {${b}}</p>`,
        (a, b) => `<><List<Row> a={${a}} />{${b}}</>`,
        (a, b) => `(<T,>(x: T) => [${a}, ${b}])`,
        (a, b) => `((f: <T>(x: T) => T) => { g(${a}); return ${b} })`,
      ].map((wrap) => fc.tuple(tie("expression"), tie("expression")).map(([a, b]) => wrap(a, b))),
    ),
  }));
  fc.assert(
    fc.property(expression, (code) => {
      const text = `x = ${code};\nimport "z";`;
      expect(namesOf("a.tsx", text)).toEqual(byTypeScript("a.tsx", text));
    }),
  );
});

test.each([
  ["a.tsx", 'import "a";\n'],
  ["A.java", "import a;\n"],
  ["a.py", "import a\n"],
  ["a.go", 'import "a"\n'],
])("whatever follows an import in %s, it is found", (file, start) => {
  const piece = fc.constantFrom(..."\"'`<>{}()/*\\.,\n#$ a".split(""), "import", "from", '"""', "B");
  fc.assert(
    fc.property(
      fc.array(piece, { size: "medium" }),
      (rest) => namesOf(file, start + rest.join(""))[0] === "a",
    ),
  );
});
