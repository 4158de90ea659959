import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scenario } from "@nerviz/testing";
import { describe, expect, test, vi } from "vitest";
import tests from "./index.js";

const SUITE = `const fs = require("fs"); fs.appendFileSync("runs.out", "x");
if (fs.existsSync("down.out") || !fs.existsSync("src/a.js") || /BROKEN/.test(fs.readFileSync("src/a.js"))) {
  console.log("FAIL adds up"); process.exit(1);
}`;
const rule = { files: "src/**", run: ["node", "suite.cjs"] };
const withOptions = (options, files = {}) => ({
  modes: [tests],
  options: { tests: options },
  classes: {
    writer: { agents: ["developer"], writeAllow: ["src/**"] },
    reader: { agents: ["reviewer"], writeAllow: [] },
  },
  files: { ".gitignore": "*.out", "suite.cjs": SUITE, "src/a.js": "ok", ...files },
});
const gated = withOptions({ commands: [rule] });
const running = (script, options = {}) =>
  withOptions({ commands: [rule], ...options }, { "suite.cjs": script });
const read = ({ root }, path) => (existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : "");
const runs = (session) => read(session, "runs.out").length;
const changed = async (session, content) => {
  await session.prompt("Go.");
  await session.write("src/a.js", content);
};

describe("the stop", () => {
  test.each([true, false])("is held until the tests pass (git: %s)", (git) =>
    scenario({ ...gated, git }, async (session) => {
      await changed(session, "BROKEN");
      await session.stop().blocks("`node suite.cjs` failed", "FAIL adds up");
      await session.write("src/a.js", "fixed");
      await session.stop().passes();
    })(),
  );

  test(
    "runs nothing for a question, for the user's change, or for prose",
    scenario(
      withOptions({}, { "package.json": { scripts: { test: "node suite.cjs" } } }),
      async (session) => {
        await session.prompt("Why?");
        session.put({ "src/a.js": "BROKEN" });
        await session.stop().passes();
        await session.prompt("Write it down.");
        await session.write("README.md", "Because.");
        await session.stop().passes();
        expect(runs(session)).toBe(0);
      },
    ),
  );

  test(
    "waits for an agent that can write, and for no other",
    scenario(gated, async (session) => {
      await changed(session, "BROKEN");
      const developer = session.agent("developer");
      await developer.start();
      await session.stop().passes();
      expect(runs(session)).toBe(0);
      await developer.stop();
      await session.agent("reviewer").start();
      await session.stop().blocks("FAIL adds up");
    }),
  );

  test(
    "tests a linked worktree in its own place",
    scenario(gated, async (session) => {
      session.git("worktree", "add", "--quiet", ".claude/worktrees/w");
      await session.prompt("Go.");
      await session.write(".claude/worktrees/w/src/a.js", "BROKEN");
      await session.stop().blocks("FAIL adds up");
    }),
  );

  test(
    "says once that there are no tests",
    scenario(withOptions({}), async (session, commands) => {
      await changed(session, "one");
      await session.stop().warns("found no tests");
      await changed(session, "two");
      await session.stop().passes();
      expect(await commands.doctor("tests")).toMatchObject([{ status: "warn" }]);
      expect(await commands.run("tests")).toMatchObject({ failed: true });
    }),
  );
});

describe("a result", () => {
  test(
    "serves both gates and later turns, until anything that the tests could read changes",
    scenario(gated, async (session) => {
      await changed(session, "fine");
      await session.stop().passes();
      await session.prompt("Commit.");
      session.put({ "README.md": "New." });
      session.git("add", "--all");
      await session.shell("git commit -m x").passes();
      expect(runs(session)).toBe(1);
      session.put({ "suite.cjs": "process.exit(3)" });
      await session.shell("git commit -am x").blocks("exit code 3");
    }),
  );

  test(
    "that is red gives way to a run by hand",
    scenario(gated, async (session, commands) => {
      await changed(session, "fine");
      session.put({ "down.out": "" });
      await session.stop().blocks();
      rmSync(join(session.root, "down.out"));
      await session.stop().blocks("npx nerviz tests");
      expect(runs(session)).toBe(2);
      expect(await commands.run("tests")).toMatchObject({ failed: false });
      await session.stop().passes();
    }),
  );

  test(
    "is not kept for code that changed during the run",
    scenario(running(`${SUITE} fs.writeFileSync("src/a.js", "BROKEN");`), async (session) => {
      await changed(session, "fine");
      await session.stop().passes();
      await session.shell("git commit -am x").blocks("FAIL adds up");
    }),
  );
});

describe("a commit", () => {
  test(
    "is refused in any spelling, and leaves the index alone",
    scenario(gated, async (session) => {
      await changed(session, "BROKEN");
      session.git("config", "alias.ci", "commit -a");
      const index = readFileSync(join(session.root, ".git/index"));
      for (const command of [
        "git add -A && git commit -m x",
        "cd src; git commit a.js -m x",
        "sh -c 'git ci -nm x'",
      ])
        await session.shell(command).blocks("FAIL adds up");
      expect(readFileSync(join(session.root, ".git/index"))).toEqual(index);
      expect(runs(session)).toBe(2);
    }),
  );

  test(
    "passes when it holds nothing that is tested",
    scenario(gated, async (session) => {
      await changed(session, "BROKEN");
      session.put({ "src/scratch.js": "" });
      for (const command of [
        'echo "git commit -a"',
        "git commit -a --dry-run",
        "echo x > a.md; git add a.md; git commit -m x",
        "rm src/scratch.js && git commit --amend",
      ])
        await session.shell(command).passes();
      expect(runs(session)).toBe(0);
    }),
  );

  test(
    "may not follow a change of code in one command",
    scenario(gated, async (session) => {
      await session
        .shell("echo BROKEN > src/a.js && git commit -am x")
        .blocks("src/a.js", "a command of its own");
      await session.shell("git rm src/a.js && git commit -m x").blocks("a command of its own");
    }),
  );

  test(
    "of a deletion is tested",
    scenario(gated, async (session) => {
      session.git("rm", "src/a.js");
      await session.shell("git commit -m x").blocks("FAIL adds up");
    }),
  );

  test(
    "of a partly staged file is tested as it is staged",
    scenario(gated, async (session) => {
      await changed(session, "BROKEN");
      session.git("add", "--all");
      await session.write("src/a.js", "fixed");
      await session.shell("git commit -m x").blocks("FAIL adds up", "leaves out changes to src/a.js");
    }),
  );
});

describe("a suite", () => {
  const HANGS = `const child = require("child_process").spawn(process.execPath, ["-e", "setInterval(() => {}, 9)"]);
require("fs").appendFileSync("pid.out", String(child.pid));`;

  test(
    "that hangs is ended with its children, and is no pass",
    scenario(running(HANGS, { timeoutSeconds: 4 }), async (session) => {
      await changed(session, "fine");
      await session.stop().warns("timed out", "modes.tests.timeoutSeconds");
      const pid = read(session, "pid.out");
      await vi.waitFor(() => expect(() => process.kill(Number(pid), 0)).toThrow(), 10_000);
      await session.prompt("Why?");
      await session.stop().warns("timed out");
      expect(read(session, "pid.out")).toBe(pid);
    }),
  );

  test(
    "that floods gives a short refusal, and a whole log with no secret",
    scenario(
      running(
        `if (require("fs").readFileSync("src/a.js", "utf8") === "ok") process.exit(); console.log("FAIL login with ghp_" + "aB3dE5fG7".repeat(4) + "\\n" + "chatter\\n".repeat(3e5)); process.exitCode = 1;`,
      ),
      async (session) => {
        await changed(session, "fine");
        const { reason } = await session.stop().blocks("FAIL login");
        const log = read(session, /Whole output: (.*)/.exec(reason)[1]);
        expect(reason.length).toBeLessThan(1000);
        expect(log.length).toBeGreaterThan(2e6);
        expect(`${reason}${log}`.includes("aB3dE5fG7aB3dE5fG7")).toBe(false);
      },
    ),
  );

  test.each([
    ["its program", withOptions({ commands: [{ run: "no-such-runner" }] })],
    [
      "the runner in its script",
      withOptions({}, { "package.json": { scripts: { test: "no-such-runner" } } }),
    ],
  ])("warns, and does not block, without %s", (_, setup) =>
    scenario(setup, async (session) => {
      await changed(session, "fine");
      await session.stop().warns("could not be started", "no-such-runner");
    })(),
  );

  test(
    "runs at the moments that `on` lists",
    scenario(withOptions({ commands: [{ ...rule, on: "edit" }] }), async (session) => {
      await session.prompt("Go.");
      await session.write("src/a.js", "BROKEN").blocks("FAIL adds up");
      await session.stop().passes();
      await session.shell("git commit -am x").passes();
    }),
  );
});

test(
  "nerviz tests --since runs what the changes affect, each time",
  scenario(gated, async (session, commands) => {
    const since = () => commands.run("tests", { flags: { since: "HEAD" } });
    expect((await since()).text).toContain("No test is affected");
    session.put({ "src/a.js": "BROKEN" });
    await since();
    expect(await since()).toMatchObject({ failed: true, json: { suites: [{ status: "failed" }] } });
    expect(runs(session)).toBe(2);
    expect(await commands.doctor("tests")).toEqual([
      { status: "pass", text: "Tests are run with `node suite.cjs`." },
    ]);
  }),
);

describe("a suite that is red already", () => {
  const RED = `const broken = /BROKEN/.test(require("fs").readFileSync("src/a.js"));
    console.log("TAP version 13\\nnot ok 1 - old\\n" + (broken ? "not ok" : "ok") + " 2 - adds\\n1..2"); process.exit(1);`;
  const LOCK = "src/package-lock.json";

  test(
    "holds nothing after a change of dependencies, but a failure of the agent's own still does",
    scenario(running(RED), async (session) => {
      await changed(session, "fine");
      await session.stop().warns("failed before the changes too");
      await session.prompt("Bump it.");
      await session.write(LOCK, "{}");
      expect((await session.shell("git add -A && git commit -m bump")).verdict).toBe("pass");
      await session.write("src/a.js", "BROKEN");
      await session
        .shell("git add -A && git commit -m bump")
        .blocks("adds", "1 other test failed before too", "could not be tested");
    }),
  );

  test(
    "holds nothing in a later session that starts with a change of dependencies",
    scenario(running(RED), async (session) => {
      await changed(session, "fine");
      await session.stop().warns("failed before the changes too");
      rmSync(join(session.root, ".nerviz/state"), { recursive: true });
      await session.prompt("Bump it.");
      await session.write(LOCK, "{}");
      await session.stop().warns("failed before the changes too");
    }),
  );

  test(
    "holds a failure that the user had mended",
    scenario(gated, async (session) => {
      session.put({ "src/a.js": "BROKEN" });
      await changed(session, "BROKEN 1");
      await session.stop().warns("failed before the changes too");
      await changed(session, "BROKEN 2");
      await session.stop().passes();
      session.put({ "src/a.js": "mended" });
      await changed(session, "BROKEN 3");
      await session.stop().blocks("FAIL adds up");
    }),
  );

  test(
    "holds nothing where the failure names a file of an installed package",
    scenario(
      withOptions(
        { commands: [rule] },
        {
          ".gitignore": "node_modules",
          "suite.cjs": 'console.log("FAIL in " + require.resolve("dep")); process.exit(1);',
          "node_modules/dep/index.js": "",
        },
      ),
      async (session) => {
        await changed(session, "fine");
        await session.stop().warns("failed before the changes too");
      },
    ),
  );

  test(
    "holds nothing in a worktree that takes its packages from the project around it",
    scenario(
      withOptions(
        { commands: [rule] },
        {
          ".gitignore": "node_modules\n.claude",
          "suite.cjs": `require("dep"); ${RED}`,
          "node_modules/dep/index.js": "",
        },
      ),
      async (session) => {
        session.git("worktree", "add", "--quiet", ".claude/worktrees/w");
        await session.prompt("Go.");
        await session.write(".claude/worktrees/w/src/a.js", "fine");
        await session.stop().warns("failed before the changes too");
      },
    ),
  );
});

test(
  "an agent's work in a worktree is tested where it is merged, although the worktree is gone",
  scenario(gated, async (session) => {
    session.git("worktree", "add", "--quiet", "-b", "side", "../side");
    await session.prompt("Go.");
    const developer = session.agent("developer");
    await developer.start();
    await developer.shell("echo BROKEN > ../side/src/a.js", () =>
      session.put({ "../side/src/a.js": "BROKEN" }),
    );
    session.git("-C", "../side", "commit", "-am", "Break it");
    await developer.stop();
    await session.shell("git merge side", () => session.git("merge", "side"));
    session.git("worktree", "remove", "../side");
    await session.stop().blocks("FAIL adds up");
  }),
);
