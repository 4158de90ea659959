import { describe, expect, test } from "vitest";
import { scratch } from "../test/scratch.js";

const VITEST = "node_modules/.bin/vitest related --coverage.enabled=false --run --passWithNoTests";

function suites(files, ...changed) {
  const { toolchains, all, line } = scratch({
    ...Object.fromEntries(changed.map((file) => [file, ""])),
    ...files,
  });
  return toolchains.suitesAffectedBy(changed, all).map(line);
}

test("a source file belongs to the nearest module of its language", () => {
  const { toolchains } = scratch({
    "package.json": Buffer.from('\uFEFF{"name": "site",}', "utf16le"),
    "pom.xml":
      "<project><parent><artifactId>boot</artifactId></parent><artifactId>shop</artifactId></project>",
    "tools/pyproject.toml": "[broken",
  });
  const names = ["tools/a.ts", "src/A.java", "src/a.sql", "a.css", "tools/a.py", "a.py"].map(
    (file) => toolchains.moduleOf(file)?.name,
  );
  expect(names).toEqual(["site", "shop", "shop", "site", "tools", undefined]);
});

test("a manifest among the tests makes no module", () => {
  const files = { "go.mod": "", "testdata/x/go.mod": "", "setup.py": "", "tests/requirements.txt": "" };
  expect(suites(files, "testdata/x/a.go", "tests/test_a.py")).toEqual([
    ".$ go test ./...",
    ".$ python3 -m pytest",
  ]);
});

describe("a test script", () => {
  test.each([
    ["vitest", `${VITEST} a.ts`],
    ["vitest run --coverage", `${VITEST} a.ts`],
    ["vitest watch", `${VITEST} a.ts`],
    [
      "jest --watchAll -c j.json",
      "node_modules/.bin/jest --passWithNoTests -c j.json --coverage=false --findRelatedTests a.ts",
    ],
    ["tsc && vitest", "npm run test"],
    ["node --test --watch", 'sh -c node --test "$@" sh'],
    ["TZ=UTC mocha -w", 'sh -c TZ=UTC mocha "$@" sh'],
    ["ng test", "npm run test"],
    ["npm test -w api", "npm run test"],
  ])("%s", (script, expected) => {
    expect(suites({ "package.json": { scripts: { test: script } } }, "a.ts")).toEqual([`.$ ${expected}`]);
  });

  test.each(["data.json", "vitest.config.ts", "test/setup.ts"])("runs whole after a change of %s", (file) => {
    expect(suites({ "package.json": { scripts: { test: "vitest" } }, "bun.lock": "" }, file)).toEqual([
      ".$ bun run test",
    ]);
  });

  test.each([
    [{ "bun.lock": "", "a.test.ts": "" }, [".$ bun test --no-install"]],
    [{ "bun.lock": "" }, []],
    [{ "bun.lock": "", "a.spec.ts": 'import "@playwright/test";' }, []],
    [{ "a.test.ts": "" }, []],
  ])("with no script is Bun's own runner, where that has tests: %j", (files, expected) => {
    expect(suites({ "package.json": {}, "a.ts": "", ...files }, "a.ts")).toEqual(expected);
  });

  test("is none while it is npm's placeholder", () => {
    expect(
      suites({ "package.json": { scripts: { test: 'echo "Error: no test specified" && exit 1' } } }, "a.ts"),
    ).toEqual([]);
  });
});

describe("dependents", () => {
  const member = (name, ...uses) => ({
    name,
    scripts: { test: "vitest" },
    dependencies: Object.fromEntries(uses.map((each) => [each, "*"])),
  });
  const members = {
    "packages/core/package.json": member("core"),
    "packages/api/package.json": member("api", "core", "web"),
    "packages/web/package.json": member("web", "api"),
    "packages/other/package.json": member("other"),
    "examples/demo/package.json": member("demo", "core"),
  };

  test.each([
    ["npm", { "package.json": { workspaces: ["./packages/*"] } }],
    ["yarn", { "package.json": { workspaces: { packages: ["packages/*"] }, packageManager: "yarn@4.0.0" } }],
    [
      "pnpm",
      {
        "package.json": {},
        "pnpm-workspace.yaml": "packages:\r\n# all\r\n  - 'packages/*'\r\nother:\r\n  - examples/*",
      },
    ],
  ])("in a workspace of %s", (manager, root) => {
    expect(suites({ ...members, ...root }, "packages/core/a.ts")).toEqual([
      `packages/core$ packages/core/${VITEST} packages/core/a.ts`,
      `packages/api$ ${manager} run test`,
      `packages/web$ ${manager} run test`,
    ]);
    expect(suites({ ...members, ...root }, "packages/core/a.test.ts")).toHaveLength(1);
  });

  test("a package with no script is tested from the root, unless that only fans out", () => {
    const under = (test) =>
      suites({ "package.json": { scripts: { test } }, "lib/package.json": {} }, "lib/a.ts");
    expect(under("vitest")).toEqual([`.$ ${VITEST} lib/a.ts`]);
    expect(under("turbo run test")).toEqual([]);
  });

  test("Maven, with its wrapper", () => {
    const pom = (name, rest = "") => `<project><artifactId>${name}</artifactId>${rest}</project>`;
    const uses = "<dependency><artifactId>a</artifactId></dependency>";
    const files = {
      mvnw: "",
      "pom.xml": pom(
        "all",
        `<module>a</module><module>b</module><module>c</module><dependencyManagement>${uses}</dependencyManagement>`,
      ),
      "a/pom.xml": pom("a"),
      "b/pom.xml": pom("b", uses),
      "c/pom.xml": pom("c", `<!-- ${uses} -->`),
    };
    expect(suites(files, "a/A.java")).toEqual([".$ sh mvnw --batch-mode -pl a,b -am test"]);
  });

  test("Gradle", () => {
    const files = {
      "settings.gradle.kts": "",
      "libs/my-core/build.gradle.kts": "",
      "a/build.gradle.kts": "api(projects.libs.myCore)",
      "b/build.gradle": "api project(':a')",
      "c/build.gradle": "// api project(':a')",
    };
    expect(suites(files, "libs/my-core/A.kt")).toEqual(
      ["libs/my-core", "a", "b"].map((folder) => `${folder}$ gradle --console=plain --continue test`),
    );
  });

  test("Cargo", () => {
    const files = {
      "Cargo.toml": '[workspace.dependencies]\na = { path = "a" }',
      "a/Cargo.toml": "[package]",
      "b/Cargo.toml": "[dependencies]\na.workspace = true",
      "c/Cargo.toml": '[dev-dependencies.renamed]\npath = "../b"',
      "d/Cargo.toml": '[dependencies]\na = "1"',
    };
    expect(suites(files, "a/lib.rs")).toEqual(
      ["a", "b", "c"].map((folder) => `${folder}$ cargo test --no-fail-fast`),
    );
  });

  test("Go", () => {
    const files = {
      "a/go.mod": "module x/a",
      "b/go.mod": "module x/b\nreplace x/a => ../a",
      "c/go.mod": "module x/c\nrequire x/a v1.0.0",
    };
    expect(suites(files, "a/a.go")).toEqual(["a$ go test ./...", "b$ go test ./..."]);
    expect(suites({ ...files, "go.work": "" }, "a/a.go")).toHaveLength(3);
  });

  test("uv", () => {
    const files = {
      "uv.lock": "",
      "pyproject.toml": "[tool.uv.workspace]",
      "a/pyproject.toml": '[project]\nname = "my_core"',
      "b/pyproject.toml": '[project]\ndependencies = ["my-core>=1"]',
      "b/test_b.py": "",
    };
    expect(suites(files, "a/a.py")).toEqual([expect.stringMatching(/\.venv.*python.* -m pytest$/)]);
    expect(suites({ ...files, ".venv/pyvenv.cfg": "" }, "a/a.py")).toEqual([
      "b$ uv run --no-sync python -m pytest",
    ]);
  });
});

describe("the formatter", () => {
  test.each([
    ["a.ts", { "biome.json": {}, ".prettierrc": "" }, "Biome"],
    ["a.md", { "biome.json": {}, ".prettierrc": "" }, "Prettier"],
    [
      "a.ts",
      { "biome.jsonc": { formatter: { enabled: false } }, "package.json": { prettier: {} } },
      "Prettier",
    ],
    ["web/a.ts", { "biome.json": {}, "web/prettier.config.mjs": "" }, "Prettier"],
    ["a.ts", { "package.json": { devDependencies: { prettier: "3" } } }, undefined],
    ["src/a.ts", { "package.json": { scripts: { f: 'prettier -w "./src/**/*.+(js|ts)"' } } }, "Prettier"],
    [
      "a.yaml",
      { ".prettierrc": "", "package.json": { scripts: { f: "prettier --check src && tsc" } } },
      undefined,
    ],
    ["a.yaml", { ".prettierrc": "", "a.yaml": "replicas: {{ .Values.replicas }}" }, undefined],
    ["a.py", { ".prettierrc": "", "pyproject.toml": "" }, undefined],
    ["a.py", { "pyproject.toml": "[tool.ruff.lint]\n[tool.black]" }, "black"],
    ["a.py", { "pyproject.toml": "[tool.black]", "ruff.toml": "[format]" }, "ruff"],
    ["A.java", { "pom.xml": "<!-- spotless-maven-plugin -->" }, undefined],
  ])("of %s with %j", (file, files, name) => {
    expect(scratch(files).toolchains.formatterOf(file)?.name).toBe(name);
  });

  test("Prettier gets the flags of the script that covers the file", () => {
    const scripts = {
      f: "prettier --cache --config etc/p.json --ignore-path=.gitignore --no-semi --write .",
    };
    const { toolchains, line } = scratch({ "package.json": { scripts } });
    expect(toolchains.formatterOf("a.ts").commandsFor(["a.ts"]).map(line)).toEqual([
      ".$ node_modules/.bin/prettier --write --ignore-unknown --config=etc/p.json --ignore-path=.gitignore --no-semi a.ts",
    ]);
  });

  test("Spotless gets the one file, as its manual says", () => {
    const commandIn = (files) => {
      const { toolchains, root } = scratch(files);
      const [{ argv }] = toolchains.formatterOf("a,b/A.java").commandsFor(["a,b/A.java"]);
      return { argv, file: `${root}/a,b/A.java` };
    };
    const maven = commandIn({ "pom.xml": "<artifactId>spotless-maven-plugin</artifactId>" });
    const [goal, property] = maven.argv.slice(-2);
    const patterns = property.replace("-DspotlessFiles=", "").split(",");
    expect([goal, patterns.length]).toEqual(["spotless:apply", 1]);
    expect(maven.file).toMatch(new RegExp(`^${patterns[0].replaceAll("\\x", "\\u")}$`, "u"));
    const gradle = commandIn({ "build.gradle": "spotless { java {} }" });
    expect(gradle.argv.slice(-2)).toEqual(["spotlessApply", `-PspotlessIdeHook=${gradle.file}`]);
  });
});

test("`commands` run once for each module, on the files that exist", () => {
  const { toolchains, line } = scratch({ "$&/package.json": {}, "$&/-a.ts": "", "b.ts": "", "b.md": "" });
  const rule = { files: ["**/*.ts"], run: ["lint", "{files}"], cwd: "{module}", on: ["edit"] };
  const changed = ["$&/-a.ts", "b.ts", "b.md", "gone.ts"];
  expect(toolchains.expand([rule], "edit", changed).map(line)).toEqual(["$&$ lint ./-a.ts", ".$ lint b.ts"]);
  expect(toolchains.expand([rule], "stop", changed)).toEqual([]);
  expect(
    toolchains
      .expand([{ ...rule, cwd: undefined, run: ["make", "--dir={module}"] }], "edit", ["$&/gone.ts"])
      .map(line),
  ).toEqual([".$ make --dir=$&"]);
});

test("detect lists each tool once", () => {
  const { toolchains, all } = scratch({
    "package.json": { workspaces: ["web"], scripts: { test: "pnpm -r test" } },
    "pnpm-lock.yaml": "",
    "biome.json": {},
    "web/package.json": { scripts: { test: "vitest" } },
    "web/tsconfig.json": {},
    "web/a.ts": "",
    "web/src/b.ts": "",
  });
  expect(toolchains.detect(all)).toMatchObject({
    packageManager: "pnpm",
    modules: [{ folder: "." }, { folder: "web" }],
    compilers: [{ name: "tsc" }],
    formatters: [{ name: "Biome" }],
    suites: [{ name: "pnpm test", modules: [{ folder: "web" }] }],
  });
});
