import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { compile } from "../compile.js";
import { Inputs } from "../inputs.js";
import { findRoot } from "./find.js";

function project(files) {
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), "nerviz é ")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    const isRaw = typeof content === "string" || Buffer.isBuffer(content);
    writeFileSync(join(root, name), isRaw ? content : JSON.stringify(content, null, 2));
  }
  return root;
}
const compiled = (files) => compile(new Inputs(project(files)));
const planOf = async (files) => (await compiled(files)).plan;
const problemOf = (files) =>
  compiled(files).then(
    () => "no problem",
    (error) => error.message,
  );
const modeSource = (name, more = "") => `import { defineMode } from "nerviz";
  export default defineMode({ name: "${name}", description: "d", hooks: { stop() {} }, ${more} });`;
const rulesMode = modeSource(
  "rules",
  `options: (z) => z.object({
    words: z.array(z.string()).default([]),
    rules: z.array(z.object({ id: z.string() })).default([]),
    sweep: z.union([z.literal(false), z.object({ ignore: z.array(z.string()) })]).optional(),
  })`,
);

describe("forms of a config", () => {
  const json = '{\n  "classes": { "docs": { "skills": "/ação", "writeAllow": "docs/**" } }\n}\n';
  const texts = {
    "nerviz.config.json": json,
    "nerviz.config.ts": `import { defineConfig } from "nerviz";\nexport default defineConfig(${json.trim()} as const);`,
    "nerviz.config.mjs": `export default ${json}`,
    "nerviz.config.js": `module.exports = ${json}`,
    "nerviz.config.yaml": "classes:\n  docs:\n    skills: ação\n    writeAllow: docs/**\n",
    "package.json": `{ "nerviz": ${json} }`,
  };
  const savings = {
    clean: (text) => text,
    "BOM and CRLF": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    "UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  };
  for (const [saving, save] of Object.entries(savings)) {
    // npm itself rejects a package.json in UTF-16.
    const forms = Object.entries(texts).filter(([name]) => saving !== "UTF-16" || name !== "package.json");
    test.each(forms)(`%s, saved ${saving}`, async (name, text) => {
      const { classes } = await planOf({ [name]: save(text) });
      expect(classes).toMatchObject([{ name: "docs", skills: ["ação"], writeAllow: ["docs/**"] }]);
    });
  }

  test.each(Object.entries(texts))("%s with its accents in Latin-1 is refused", async (name, text) => {
    expect(await problemOf({ [name]: Buffer.from(text, "latin1") })).toContain("Save it as UTF-8");
  });

  test("a package.json in UTF-16 is named, once", async () => {
    const files = { "package.json": savings["UTF-16"]("{}"), "nerviz.config.ts": "export default {}" };
    expect(await problemOf(files)).toBe("package.json is saved as UTF-16. Save it as UTF-8.");
  });

  test("JSON may have comments and trailing commas", async () => {
    const { modes } = await planOf({ "nerviz.config.json": '// ours\n{ "modes": { "guard": {}, }, }' });
    expect(modes).toMatchObject([{ name: "guard" }]);
  });

  test("a second config is not ignored in silence", async () => {
    const { notices } = await planOf({ "nerviz.config.ts": "export default {}", "nerviz.config.json": {} });
    expect(notices[0].text).toContain("nerviz.config.json is ignored");
  });

  test("the root is found from a subfolder that has a package.json of its own", () => {
    const root = project({
      "nerviz.config.yml": "{}",
      "apps/web/package.json": { devDependencies: { nerviz: "1" } },
    });
    expect(findRoot(join(root, "apps/web"))).toBe(root);
  });
});

describe("layers", () => {
  test("objects merge, lists replace, rules add up, and a path is from the file that names it", async () => {
    const { classes, modes } = await planOf({
      "team/rules.ts": rulesMode,
      "team/base.yaml":
        "classes: { docs: { skills: [a], writeAllow: [x] } }\nmodes:\n  ./rules: { words: [a], rules: [{ id: base }] }",
      "team/also.json": { extends: "./base.yaml" },
      "nerviz.config.json": {
        extends: ["./team/base.yaml", "./team/also.json"],
        classes: { docs: { writeAllow: ["y"] } },
        modes: { "./team/rules.ts": { words: "b", rules: [{ id: "own" }], sweep: { ignore: "z" } } },
      },
      "nerviz.local.ts": 'export default { modes: { "./team/rules.ts": { level: "warn" } } }',
    });
    expect(classes).toMatchObject([{ skills: ["a"], writeAllow: ["y"] }]);
    expect(modes).toMatchObject([
      {
        level: "warn",
        options: { words: ["b"], rules: [{ id: "base" }, { id: "own" }], sweep: { ignore: ["z"] } },
      },
    ]);
  });

  test("installed modes are on, false turns one off, and a package's config brings its own", async () => {
    const { modes } = await planOf({
      "package.json": {
        devDependencies: { "@nerviz/mode-guard": "*", "@acme/nerviz-mode-a": "*", other: "*" },
      },
      "node_modules/@acme/nerviz-mode-a/package.json": { exports: { import: "./a.mjs" } },
      "node_modules/@acme/nerviz-mode-a/a.mjs": modeSource("a"),
      "node_modules/preset/package.json": { main: "config.json" },
      "node_modules/preset/config.json": { modes: { "nerviz-mode-b": true } },
      "node_modules/preset/node_modules/nerviz-mode-b/package.json": {},
      "node_modules/preset/node_modules/nerviz-mode-b/index.js":
        'module.exports = { name: "b", description: "d", hooks: {} }',
      "nerviz.config.json": { extends: "preset", modes: { guard: false } },
    });
    expect(modes.map(({ name }) => name)).toEqual(["a", "b"]);
  });

  test("a fault in a rule that was added to others is placed in its own file", async () => {
    const rules = (...list) => ({ modes: { "./rules.ts": { rules: list } } });
    const files = {
      "rules.ts": rulesMode,
      "base.json": rules({ id: "a" }, { id: 2 }),
      "nerviz.config.json": { extends: "./base.json", ...rules({ id: "c" }, { di: "d" }) },
    };
    expect(await problemOf(files)).toMatchInlineSnapshot(`
      "base.json:9: modes["./rules.ts"].rules[1].id must be a string, but is 2.
      nerviz.config.json:9: modes["./rules.ts"].rules[3].id is missing. It must be a string.
      nerviz.config.json:10: modes["./rules.ts"].rules[3].di is not a known key. Did you mean "id"?"
    `);
  });
});

describe("a fault names its place and its fix", () => {
  test.each([
    [{ clases: {} }, 'json:2: clases is not a known key. Did you mean "classes"?'],
    [
      { classes: { a: { writeAlow: [] } } },
      'json:4: classes.a.writeAlow is not a known key. Did you mean "writeAllow"?',
    ],
    [{ classes: { a: { sticky: "yes" } } }, 'classes.a.sticky must be true or false, but is "yes".'],
    [
      { classes: { a: { writeAllow: "/docs" } } },
      "classes.a.writeAllow[0] must be relative to the project root",
    ],
    [{ classes: { build: {}, a: { cannotCall: "biuld" } } }, 'is not a class. Did you mean "build"?'],
    [{ classes: { a: { skills: "x" }, b: { skills: "X" } } }, 'which is in class "a" too'],
    [{ classes: { a: { skills: "ship", overrides: { shop: { writeAllow: [] } } } } }, 'Did you mean "ship"?'],
    [{ classes: { a: { agents: "a_b" }, b: { agents: "a-b" } } }, 'which is in class "a" too'],
    [{ classes: { a: { writeAllow: "**/*.(ts|tsx)" } } }, "Write it in braces"],
    [{ classes: { a: { writeAllow: "docs/**, README.md" } } }, "holds several globs"],
    [{ modes: { gaurd: {} } }, 'json:3: modes.gaurd is not an installed mode. Did you mean "guard"?'],
    [{ modes: { "nerviz-mode-absent": {} } }, "npm install -D nerviz-mode-absent"],
    [{ modes: { "./absent.ts": {} } }, "does not exist: absent.ts"],
    [{ modes: { "tools/a.ts": {} } }, 'Start a path with a dot: "./tools/a.ts"'],
    [{ modes: { guard: "on" } }, 'modes.guard must be an object, but is "on".'],
    [{ modes: { guard: { levle: "warn" } } }, 'Did you mean "level"?'],
    [{ modes: { guard: { level: "off" } } }, 'must be "block" or "warn", but is "off".'],
    [{ modes: { guard: { enabled: false } } }, "modes.guard.enabled is not a known key"],
    [{ modes: { "./rules.ts": { sweep: { ignor: [] } } } }, 'Did you mean "ignore"?'],
    [{ extends: "./nerviz.config.json" }, "leads back to this file"],
    [{ extends: "./absent.json" }, "was not found"],
    ['{\n "modes": ', "nerviz.config.json:2: not valid JSON"],
    ["[]", "must be an object"],
    ["", "is empty"],
  ])("%j", async (config, words) => {
    expect(await problemOf({ "nerviz.config.json": config, "rules.ts": rulesMode })).toContain(words);
  });

  test.each([
    [{ "nerviz.config.ts": "\nexport default {;" }, "nerviz.config.ts:2: "],
    [{ "nerviz.config.ts": 'import "./a";', "a.ts": "type A = 1;\n\nnull.x;" }, "a.ts:3: Cannot read"],
    [{ "nerviz.config.ts": "export const config = {};" }, "exports no config"],
    [{ "nerviz.config.yaml": "classes:\n  a:\n    writeAllow:\n      - !src/**" }, "yaml:4: not valid YAML"],
    [{ "nerviz.config.yaml": "classes:\n  a:\n    writeAllow:\n      - **/*.md" }, "yaml:4: not valid YAML"],
    [{ "nerviz.config.ts": "export default { classes: { a: { writeAllow: undefined } } }" }, "is undefined"],
    [{ "nerviz.config.yaml": "classes:\r  a:\r    writeAllow: [*.md]" }, "Put quotes around a glob"],
    [{ "nerviz.config.yaml": "modes:\n\tguard: {}" }, "Indent with spaces"],
    [{ "nerviz.config.yaml": "modes:\n  guard:\u00a0{}\n  tests: {}" }, "not valid YAML"],
    [{ "package.json": {} }, "nerviz init"],
  ])("%j", async (files, words) => {
    expect(await problemOf(files)).toContain(words);
  });

  test.each([
    ["export const a = 1;", "does not export a mode"],
    ['throw new Error("boom");', 'modes["./m.ts"] failed to load: boom'],
    ['import "absent";', "m.ts:1: Could not resolve"],
    [modeSource("a", "apiVersion: 2"), "mode API 2, and this Nerviz has 1"],
    [modeSource("a").replace("stop", "beforWrite"), 'Did you mean "beforeWrite"?'],
    [modeSource("a").replace("stop", "beforeTool"), "would never run"],
    [modeSource("a", "options: (z) => z.object({ level: z.string() })"), 'declares the option "level"'],
    [modeSource("a", "options: (z) => z.object({}).transform(() => /a/)"), "not plain JSON"],
    [modeSource("guard"), 'second mode named "guard"'],
  ])("the mode %j", async (source, words) => {
    const files = { "m.ts": source, "nerviz.config.json": { modes: { guard: {}, "./m.ts": {} } } };
    expect(await problemOf(files)).toContain(words);
  });

  test.each([
    [{ classes: { verifier: {} }, modes: { guard: { for: "verifer" } } }, 'Did you mean "verifier"?'],
    [{ modes: { guard: { deny: [{ run: "a", for: "write-doc" }] } } }, 'Did you mean "write-docs"?'],
    [{ classes: { a: { skills: "write-doc" } } }, 'Did you mean "write-docs"?'],
    [{ classes: { a: { agents: "write-docs" } } }, "List it under skills."],
    [{ classes: { a: { agents: "auditor" } } }, 'Did you mean "security-review"?'],
    [{ classes: { a: { skills: "write-docs", writeAllow: [] } } }, "nothing holds them"],
  ])("a slip that would switch a rule off reaches the session: %j", async (config, words) => {
    const { notices } = await planOf({
      "nerviz.config.json": config,
      ".claude/skills/write-docs/SKILL.md": "",
      ".claude/agents/auditor.md": "---\nname: security-review\n---\n",
    });
    expect(notices[0].text).toContain(words);
  });
});

test("the plan knows the files that it came from", async () => {
  const { setup } = await planOf({
    "nerviz.config.ts": 'import "./rules/a"; export default { modes: { "./m.ts": {} } }',
    "rules/a.ts": "",
    "m.ts": modeSource("m"),
  });
  expect(setup).toMatchObject({ "rules/a.ts": "config", "m.ts": "config", "nerviz.local.yaml": "config" });
  expect(Object.keys(setup).join()).not.toContain("node_modules");
});
