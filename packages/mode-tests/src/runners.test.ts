import { scenario } from "@nerviz/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CRATE, GO_MODULE, linkPackages, mavenProject, needs } from "../../toolchains/test/projects.js";
import { excerptOf } from "./excerpt.js";
import tests from "./index.js";

/** Changes the total from 3 to 41, and gives the refusal. */
async function broken(files, path) {
  let reason = "";
  await scenario(
    { modes: [tests], files: { ".gitignore": "node_modules\ntarget", ...files } },
    async (session) => {
      linkPackages(session.root);
      await session.prompt("Change the total.");
      await session.edit(path, " 3", " 41");
      ({ reason } = await session.stop().blocks("Whole output: .nerviz/"));
    },
  )();

  return reason;
}

test("vitest runs the related tests only, and does not watch", async () => {
  const files = {
    "package.json": { type: "module", scripts: { test: "vitest --watch" } },
    "price.js": "export const total = 3;",
    "price.test.js":
      'import { expect, test } from "vitest"; import { total } from "./price.js";\ntest("adds up", () => expect(total).toBe(3));',
    "other.test.js": 'throw new Error("unrelated");',
  };
  const reason = await broken(files, "price.js");
  expect(reason).toMatch(/adds up.*expected 41 to be 3.*price\.test\.js:2/s);
  expect(reason).not.toContain("unrelated");
});

test("node:test shows a failure that many passes follow, and does not watch", async () => {
  const files = {
    "package.json": { scripts: { test: "node --test --watch" } },
    "price.js": "exports.total = 3;",
    "price.test.js": `const { test } = require("node:test");
test("adds up", () => require("node:assert").strictEqual(require("./price.js").total, 3));
for (let n = 0; n < 200; n++) test("is fine " + n, () => {});`,
  };
  const reason = await broken(files, "price.js");
  expect(reason).toMatch(/adds up.*41 !== 3/s);
  expect(reason).not.toContain("is fine");
});

test("pytest", async (context) => {
  needs(context, "pytest");
  const files = {
    "pyproject.toml": "",
    "price.py": "total = 3\n",
    "test_price.py": "from price import total\n\ndef test_adds_up():\n    assert total == 3\n",
  };
  expect(await broken(files, "price.py")).toMatch(/test_adds_up.*assert 41 == 3.*test_price\.py:4/s);
});

test("cargo test", async (context) => {
  needs(context, "cargo");
  expect(await broken(CRATE, "src/lib.rs")).toMatch(/adds_up.*src\/lib\.rs:7.*left: 41/s);
});

test("go test", async (context) => {
  needs(context, "go");
  expect(await broken(GO_MODULE, "price/price.go")).toMatch(/price_test\.go:7: got 41.*TestAddsUp/s);
});

test("Surefire, in a module that depends on the changed one", async (context) => {
  const reason = await broken(mavenProject(context), "core/src/main/java/Price.java");
  expect(reason).toMatch(/addsUp.*expected:<3> but was:<41>/s);
  expect(reason).not.toMatch(/org\.junit|Help 1/);
});

test("the excerpt is short, and names the failing test wherever it stands in the log", () => {
  const chatter = fc.array(fc.string({ maxLength: 400, size: "max" }), { maxLength: 200, size: "max" });
  fc.assert(
    fc.property(chatter, chatter, (before, after) => {
      const excerpt = excerptOf([...before, "FAIL adds up", "Expected: 3", ...after].join("\r\n"));
      expect(excerpt).toContain("FAIL adds up\nExpected: 3");
      expect(excerpt.length).toBeLessThan(2400);
    }),
    { numRuns: Number(process.env.RUNS ?? 20) },
  );
});
