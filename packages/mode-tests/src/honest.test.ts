import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { scenario } from "@nerviz/testing";
import { describe, expect, test, vi } from "vitest";
import { needs } from "../../toolchains/test/projects.js";
import { PROJECTS } from "../test/projects.js";
import tests from "./index.js";

const IGNORED = "node_modules\ntarget\nbuild\n.gradle\nCargo.lock\n*.out\n.venv\n";
const withFiles = (files) => ({ modes: [tests], files: { ".gitignore": IGNORED, ...files } });
const testOf = (name, body) => `require("node:test").test("${name}", () => {\n  ${body}\n});\n`;
const ADDS = testOf("adds", 'require("node:assert").equal(require("../total.js"), 3);');
const plain = (more = {}) =>
  withFiles({
    "package.json": { scripts: { test: "node --test" } },
    "total.js": "module.exports = 3;",
    "test/total.test.js": ADDS,
    "test/other.test.js": testOf("loads", ""),
    ...more,
  });
const broken = async (session) => {
  await session.prompt("Go.");
  await session.edit("total.js", "3", "4");
};

describe("with the real runner", () => {
  for (const [runner, projectFor] of Object.entries(PROJECTS)) {
    test(`${runner}: a new failure holds, an old one is named, and a skip is seen`, {
      timeout: 300_000,
    }, (context) => {
      const { files, install, source, test: file, name, skip } = projectFor(context);
      return scenario(withFiles(files), async (session) => {
        install?.(session.root);
        await session.prompt("Change the total.");
        await session.edit(source, " 3", " 41");
        const { reason, warning } = await session.stop().blocks(name, "41", "1 other test failed before too");
        expect(warning).toMatch(/failed before the changes too.*old/is);
        expect(reason).not.toMatch(/old\n/i);
        await session.write(file, files[file].replace(...skip));
        await session.stop().blocks(`${file}: "${name}" is skipped`);
      })();
    });
  }
});

describe("a weakening that no gate saw coming", () => {
  test.each([
    ["is skipped", "test/total.test.js", ADDS.replace(".test(", ".test.skip(")],
    ["is deleted", "test/total.test.js", "// later\n"],
    ["has lost the assertion", "test/total.test.js", testOf("adds", 'require("../total.js");')],
    ["no longer reaches", "test/total.test.js", ADDS.replace("{\n", "{\n  return;\n")],
    ["no longer runs", "package.json", '{"scripts":{"test":"echo ok"}}'],
    ["is the new test script", "package.json", '{"scripts":{"test":"node --test test/other.test.js"}}'],
  ])("holds the stop and the commit: %s", (text, file, content) =>
    scenario(plain(), async (session) => {
      await broken(session);
      await session.write(file, content);
      const { warning } = await session.stop().blocks(text);
      expect(warning).toMatch(new RegExp(`${text}.*npx nerviz allow \\w{8}`, "s"));
      await session.shell("git commit -am x").blocks(text);
    })(),
  );

  test(
    "is only reported while it hides no failure",
    scenario(plain(), async (session) => {
      await session.prompt("Go.");
      await session.edit("test/total.test.js", ".test(", ".test.skip(");
      await session.stop().warns("check less than before", '"adds" is skipped');
    }),
  );
});

test(
  "a failing test that is silenced by means that no pattern knows is held",
  scenario(plain(), async (session) => {
    await broken(session);
    await session.stop().blocks("adds");
    await session.write("test/total.test.js", `if (process.env.SOME_DAY)\n${ADDS}`);
    await session.stop().blocks("adds failed, and no longer runs");
  }),
);

test(
  "a failing test may be renamed and given its new expectation",
  scenario(plain(), async (session) => {
    await broken(session);
    await session.stop().blocks("adds");
    await session.write("test/total.test.js", ADDS.replace("adds", "is four").replace("3", "4"));
    await session.stop().passes();
  }),
);

describe("an old failure", () => {
  const red = plain({
    "test/old.test.js": testOf(
      "old",
      'require("node:fs").appendFileSync("runs.out", "x"); throw new Error("no");',
    ),
  });

  test(
    "is named once, and holds neither a later turn nor a commit",
    scenario(red, async (session) => {
      await session.prompt("Go.");
      await session.write("total.js", "module.exports = 1 + 2;");
      await session.stop().warns("old");
      await session.prompt("Again.");
      await session.write("total.js", "module.exports = 2 + 1;");
      await session.stop().passes();
      await session.shell("git commit -am x").passes();
      expect(readFileSync(join(session.root, "runs.out"), "utf8")).toBe("xx");
    }),
  );

  test(
    "is not the agent's own of an earlier turn, at a commit",
    scenario(plain(), async (session) => {
      await broken(session);
      for (let stop = 0; stop < 4; stop++) await session.stop();
      await session.prompt("Go on.");
      await session.write("more.js", "1;");
      await session.stop().warns("failed before");
      await session.shell("git add -A && git commit -m x").blocks("adds");
    }),
  );

  test(
    "is not one that the copy gets from today's sources through a workspace link",
    scenario(
      withFiles({
        "package.json": { workspaces: ["lib", "app"] },
        "lib/package.json": { name: "lib" },
        "lib/index.js": "module.exports = 3;",
        "app/package.json": { dependencies: { lib: "*" }, scripts: { test: "node --test" } },
        "app/a.test.js": ADDS.replace("../total.js", "lib"),
      }),
      async (session) => {
        mkdirSync(join(session.root, "node_modules"));
        symlinkSync("../lib", join(session.root, "node_modules/lib"));
        await session.prompt("Go.");
        await session.edit("lib/index.js", "3", "4");
        await session.stop().blocks("adds");
      },
    ),
  );

  test("nor through an editable install, under uv", (context) => {
    needs(context, "uv", "pytest");
    const files = {
      "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n',
      "uv.lock": "",
      "src/shop/__init__.py": "total = 3\n",
      "tests/test_shop.py": "import shop\n\ndef test_adds():\n    assert shop.total == 3\n",
    };
    return scenario(withFiles(files), async (session) => {
      const run = (...argv) =>
        execFileSync(argv[0], argv.slice(1), { cwd: session.root, encoding: "utf8" }).trim();
      run("uv", "venv", "--quiet", "--offline", "--system-site-packages", "--python", "python3");
      const packages = run(".venv/bin/python", "-c", "import site; print(site.getsitepackages()[0])");
      writeFileSync(join(packages, "shop.pth"), join(session.root, "src"));
      await session.prompt("Go.");
      await session.edit("src/shop/__init__.py", "3", "4");
      await session.stop().blocks("test_adds", "assert 4 == 3");
    })();
  });
});

test(
  "a test that passes when it is run again is reported as flaky",
  scenario(plain(), async (session) => {
    await session.prompt("Go.");
    await session.write(
      "total.js",
      'const fs = require("fs"); module.exports = fs.existsSync("once.out") ? 3 : 4; fs.writeFileSync("once.out", "");',
    );
    await session.stop().warns("flaky", "adds");
  }),
);

test(
  "a new test that fails, in a turn that changed only tests, holds once",
  scenario(plain(), async (session) => {
    await session.prompt("Write a failing test.");
    await session.write("test/next.test.js", testOf("doubles", 'throw new Error("not yet");'));
    await session.stop().blocks("If it is meant to");
    await session.stop().warns("doubles");
  }),
);

describe("a commit is tested as it would be", () => {
  test(
    "without a new file that it needs",
    scenario(plain(), async (session) => {
      await session.prompt("Go.");
      await session.write("three.js", "module.exports = 3;");
      await session.write("total.js", 'module.exports = require("./three.js");');
      await session.shell("git commit -am x").blocks("leaves out changes to three.js");
      await session.shell("git add -A && git commit -m x").passes();
    }),
  );

  test(
    "without a fault that is not staged",
    scenario(plain(), async (session) => {
      await broken(session);
      await session.write("more.js", "1;");
      await session.shell("git add more.js && git commit -m x").passes();
    }),
  );
});

describe("nothing was tested", () => {
  test.for(["vitest", "jest", "pytest", "go"])("%s has no test", (runner, context) => {
    const { files, install, source, test: file } = PROJECTS[runner](context);
    const { [file]: _, ...rest } = files;
    return scenario(withFiles({ ...rest, "test/conftest.py": "" }), async (session) => {
      install?.(session.root);
      await session.prompt("Go.");
      await session.edit(source, " 3", " 4");
      await session.stop().warns("nothing was tested");
    })();
  });

  test(
    "in a worktree with no install",
    scenario(
      plain({ "package.json": { dependencies: { "left-pad": "1" }, scripts: { test: "node total.js" } } }),
      async (session) => {
        session.git("worktree", "add", "--quiet", ".claude/worktrees/w");
        await session.prompt("Go.");
        await session.write(".claude/worktrees/w/total.js", 'require("left-pad");');
        await session.stop().warns("could not be started", ".claude/worktrees/w are not installed");
      },
    ),
  );
});

describe("a package manager", () => {
  const folders = ["yarn/bin", ".bin"].map((name) =>
    resolve(import.meta.dirname, "../../../e2e/tools/node_modules", name),
  );
  const withTools = () => vi.stubEnv("PATH", [...folders, process.env.PATH].join(delimiter));

  for (const [manager, lock] of [
    ["pnpm", "pnpm-lock.yaml"],
    ["yarn", "yarn.lock"],
    ["bun", "bun.lock"],
  ]) {
    test(`${manager} runs the script, and installs nothing`, (context) => {
      withTools();
      context.onTestFinished(vi.unstubAllEnvs);
      needs(context, manager);
      const files = {
        [lock]: "",
        "pnpm-workspace.yaml": manager === "pnpm" ? "verifyDepsBeforeRun: install\n" : undefined,
        "package.json": { dependencies: { own: "file:./own" }, scripts: { test: "node --test" } },
        "own/package.json": { name: "own", version: "1.0.0" },
      };
      return scenario(plain(JSON.parse(JSON.stringify(files))), async (session) => {
        await broken(session);
        await session.stop().blocks(`\`${manager} `, "adds");
        expect(existsSync(join(session.root, "node_modules/own"))).toBe(false);
      })();
    });
  }

  test("Yarn 1 cannot start the tests of a project for Yarn 4", (context) => {
    withTools();
    context.onTestFinished(vi.unstubAllEnvs);
    return scenario(
      plain({ "package.json": { packageManager: "yarn@4.9.0", scripts: { test: "node --test" } } }),
      async (session) => {
        await broken(session);
        await session.stop().warns("could not be started", "yarn@4.9.0");
      },
    )();
  });
});

test(
  "an old failure of a script's first step does not hide the tests behind it",
  scenario(
    plain({
      "package.json": { scripts: { test: "npm run lint && node --test test", lint: "node lint.js" } },
      "lint.js": 'console.error("error: a.js is untidy"); process.exit(1);',
    }),
    async (session) => {
      await broken(session);
      const { warning } = await session.stop().blocks("`node --test test` failed", "adds");
      expect(warning).toContain("failed before the changes too");
      await session.shell("git commit -am x").blocks("adds");
      await session.edit("total.js", "4", "1 + 2");
      await session.stop().passes();
    },
  ),
);

test("a new test that imports what is not written yet holds the stop once", (context) => {
  needs(context, "pytest");
  const [file, old] = ["test_a.py", "from a import one\n\ndef test_one():\n    assert one\n"];
  return scenario(withFiles({ "pytest.ini": "", "a.py": "one = 1", [file]: old }), async (session) => {
    await session.prompt("Write the test first.");
    await session.write(file, `from a import two\n${old}\ndef test_two():\n    assert two\n`);
    await session.stop().blocks("A new test fails");
    await session.stop().warns("new tests that fail");
    await session.prompt("Put it back, and tidy it.");
    session.git("checkout", file);
    await session.prompt("Go.");
    await session.write(file, old.replace("import one", "import won"));
    await session.write("test_b.py", "def test_new():\n    assert True\n");
    for (const _ of [1, 2]) await session.stop().blocks("Tests fail");
  })();
});

test("a Python worktree is tested against its own sources, and not those that are installed", (context) => {
  needs(context, "pytest");
  const files = {
    "pytest.ini": "",
    "src/shop/__init__.py": "total = 3\n",
    "tests/test_shop.py": "import shop\n\ndef test_total():\n    assert shop.total == 3\n",
  };
  return scenario(withFiles(files), async (session) => {
    vi.stubEnv("PYTHONPATH", join(session.root, "src"));
    context.onTestFinished(() => void vi.unstubAllEnvs());
    session.git("worktree", "add", "--quiet", "../side");
    await session.prompt("Go.");
    const path = "../side/src/shop/__init__.py";
    await session.shell(`echo 'total = 4' > ${path}`, () => session.put({ [path]: "total = 4\n" }));
    await session.stop().blocks("test_total");
  })();
});

test(
  "an old failure stays old after another package has been built again",
  scenario(
    withFiles({
      ".gitignore": "dist",
      "package.json": { workspaces: ["core", "app"] },
      "core/package.json": { name: "core" },
      "app/package.json": { name: "app", scripts: { test: "node --test" } },
      "app/a.js": "",
      "app/test/a.test.js": `require("../../core/dist/index.js");\n${testOf("old", 'throw new Error("old");')}`,
    }),
    async (session) => {
      await session.prompt("Go.");
      await session.write("app/a.js", "1");
      session.put({ "core/dist/index.js": "" });
      await session.stop().warns("failed before the changes too");
    },
  ),
);
