// One small project for each real runner. `total` is 3, and the test `old` has always failed.
import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { CRATE, GO_MODULE, linkPackages, mavenProject, needs } from "../../toolchains/test/projects.js";

const linkTools = (root) =>
  symlinkSync(
    resolve(import.meta.dirname, "../../../e2e/tools/node_modules"),
    join(root, "node_modules"),
    "junction",
  );
const cases = (assert) =>
  `\ntest("adds up", () => {\n  ${assert("total", 3)};\n});\ntest("old", () => {\n  ${assert(1, 2)};\n});\n`;
const expecting = cases((a, b) => `expect(${a}).toBe(${b})`);
const script = {
  source: "price.js",
  test: "price.test.js",
  name: "adds up",
  skip: ['test("adds', 'test.skip("adds'],
};
const python = { source: "price.py", name: "test_adds_up" };
const JUNIT = `import org.junit.*;
public class CartTest {
  @Test
  public void addsUp() {
    Assert.assertEquals(3, Price.total());
  }
  @Test
  public void old() {
    Assert.assertEquals(1, 2);
  }
}
`;
const java = { name: "addsUp", skip: ["@Test", "@Ignore\n  @Test"] };

export const PROJECTS = {
  vitest: () => ({
    ...script,
    install: linkPackages,
    files: {
      "package.json": { type: "module", scripts: { test: "vitest" } },
      "price.js": "export const total = 3;",
      "price.test.js": `import { expect, test } from "vitest";\nimport { total } from "./price.js";${expecting}`,
    },
  }),
  jest: () => ({
    ...script,
    test: "test/price.test.js",
    install: linkTools,
    files: {
      "package.json": { scripts: { test: "jest" }, jest: { roots: ["<rootDir>/test"] } },
      "price.js": "exports.total = 3;",
      "test/price.test.js": `const { total } = require("../price.js");${expecting}`,
    },
  }),
  "node:test": () => ({
    ...script,
    files: {
      "package.json": { scripts: { test: "node --test" } },
      "price.js": "exports.total = 3;",
      "price.test.js": `const { test } = require("node:test");\nconst assert = require("node:assert");\nconst { total } = require("./price.js");${cases((a, b) => `assert.equal(${a}, ${b})`)}`,
    },
  }),
  bun(context) {
    needs(context, "bun");
    const test = `import { expect, test } from "bun:test";\nimport { total } from "./price.js";${expecting}`;
    return {
      ...script,
      files: {
        "package.json": {},
        "bun.lock": "",
        "price.js": "export const total = 3;",
        "price.test.js": test,
      },
    };
  },
  pytest(context) {
    needs(context, "pytest");
    const test =
      "import pytest\nfrom price import total\n\ndef test_adds_up():\n    assert total == 3\n\ndef test_old():\n    assert 1 == 2\n";
    return {
      ...python,
      test: "test_price.py",
      skip: ["def test_adds", "@pytest.mark.skip\ndef test_adds"],
      files: { "pyproject.toml": "", "price.py": "total = 3\n", "test_price.py": test },
    };
  },
  unittest(context) {
    needs(context, "pytest");
    const test =
      "import unittest\nfrom price import total\n\nclass Cart(unittest.TestCase):\n    def test_adds_up(self):\n        self.assertEqual(total, 3)\n\n    def test_old(self):\n        self.assertEqual(1, 2)\n";
    return {
      ...python,
      test: "tests.py",
      skip: ["def test_adds", '@unittest.skip("")\n    def test_adds'],
      files: { "pyproject.toml": "", "price.py": "total = 3\n", "tests.py": test },
    };
  },
  go(context) {
    needs(context, "go");
    const test = "price/price_test.go";
    return {
      test,
      source: "price/price.go",
      name: "TestAddsUp",
      skip: ["\tif Total", "\tt.Skip()\n\tif Total"],
      files: {
        ...GO_MODULE,
        [test]: `${GO_MODULE[test]}\nfunc TestOld(t *testing.T) {\n\tt.Error("no")\n}\n`,
      },
    };
  },
  cargo(context) {
    needs(context, "cargo");
    const test =
      "#[test]\nfn adds_up() {\n    assert_eq!(shop::total(), 3);\n}\n\n#[test]\nfn old() {\n    assert_eq!(1, 2);\n}\n";
    return {
      source: "src/lib.rs",
      test: "tests/price.rs",
      name: "adds_up",
      skip: ["#[test]", "#[test]\n#[ignore]"],
      files: { ...CRATE, "src/lib.rs": "pub fn total() -> i32 { 3 }\n", "tests/price.rs": test },
    };
  },
  maven: (context) => ({
    ...java,
    source: "core/src/main/java/Price.java",
    test: "app/src/test/java/CartTest.java",
    files: { ...mavenProject(context), "app/src/test/java/CartTest.java": JUNIT },
  }),
  gradle(context) {
    needs(context, "gradle", "javac");
    const jars = "'/usr/share/java/junit4.jar', '/usr/share/java/hamcrest.jar'";
    return {
      ...java,
      source: "src/main/java/Price.java",
      test: "src/test/java/CartTest.java",
      files: {
        "settings.gradle": "",
        "gradle.properties": "org.gradle.daemon=false\n",
        "build.gradle": `plugins { id 'java' }\ndependencies { testImplementation files(${jars}) }\n`,
        "src/main/java/Price.java": "public class Price { public static int total() { return 3; } }\n",
        "src/test/java/CartTest.java": JUNIT,
      },
    };
  },
};
