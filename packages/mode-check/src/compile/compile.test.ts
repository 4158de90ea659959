// The rules of blame, on a small compiler that is quick to start. compilers.test.ts has the real ones.
import { readFileSync, renameSync } from "node:fs";
import { scenario } from "@nerviz/testing";
import { expect, test } from "vitest";
import check from "../index.js";

/** `use x` needs a `def x` in some file. A line of `(` is a syntax error, which hides all others. */
const COMPILER = `const fs = require("fs");
fs.appendFileSync("runs.log", "x");
const lines = fs.readdirSync("src").flatMap((f) => fs.readFileSync("src/" + f, "utf8").split("\\n").map((text, i) => ({ text, at: "src/" + f + ":" + (i + 1) })));
const has = (text) => lines.some((line) => line.text === text);
if (has("slow")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3000);
const syntax = lines.filter(({ text }) => text === "(").map(({ at }) => at + ": syntax error");
const missing = lines.filter(({ text }) => /^use /.test(text) && !has(text.replace("use", "def"))).map(({ at, text }) => at + ": cannot find '" + text.slice(4) + "'");
const errors = has("crash") ? ["Gave up after " + Date.now() + " ms"] : syntax.length ? syntax : missing;
console.log(errors.join("\\n"));
process.exit(errors.length ? 1 : 0);`;

const project = (files, play, { on, ...options } = {}) =>
  scenario(
    {
      modes: [check],
      options: { check: { commands: [{ files: "src/**", run: ["node", "cc.cjs"], on }], ...options } },
      files: { "cc.cjs": COMPILER, ".gitignore": "*.log", "src/a.x": "def a", "src/z.x": "use a", ...files },
    },
    async (session) => {
      session.put({ "runs.log": "" });
      await session.prompt("Go on.").passes();
      await play(session, () => readFileSync(`${session.root}/runs.log`).length);
    },
  );

test(
  "old errors never block, from the first edit on, wherever they move",
  project({ "src/old.x": "use gone" }, async (session, runs) => {
    await session.write("src/old.x", "def b\nuse gone").passes();
    await session
      .shell("mv src/old.x src/new.x", () =>
        renameSync(`${session.root}/src/old.x`, `${session.root}/src/new.x`),
      )
      .passes();
    await session.write("README.md").passes();
    await session.stop().passes();
    expect(runs()).toBe(3);
    const { reason } = await session.write("src/a.x", "def a\nuse gone").blocks("src/a.x:2");
    expect(reason).not.toContain("new.x");
  }),
);

test(
  "a change across files is blocked where it breaks, reminded while it is mended, and held at the stop",
  project({ "src/b.x": "use a" }, async (session) => {
    expect((await session.write("src/z.x", "use z\nuse a")).reason).toContain("src/z.x:1");
    await session.write("src/z.x", "use a").passes();
    expect((await session.write("src/a.x", "def renamed")).reason).toMatchInlineSnapshot(`
      "\`node cc.cjs\` fails after this edit: [compile]
      src/b.x:1: cannot find 'a'
      src/z.x:1: cannot find 'a'
      The edit stays. Fix these next, or go on if your next edits will: they must be gone when you stop."
    `);
    await session.write("src/b.x", "use renamed").notes("still fails", "src/z.x:1");
    await session.write("src/z.x", "use a\n").notes("src/z.x:1");
    await session.stop().blocks("src/z.x:1");
    await session.write("src/z.x", "use renamed").passes();
    await session.stop().passes();
  }),
);

test(
  "the edited file's errors come first",
  project({ "src/z.x": "def z", "src/b.x": "use z\n".repeat(20) }, async (session) => {
    const { reason } = await session.write("src/z.x", "use y").blocks("and 11 more");
    expect(reason.split("\n")[1]).toContain("src/z.x:1");
  }),
);

test(
  "an interrupt excuses nothing, but what a stop let go is old",
  project(
    {},
    async (session) => {
      await session.write("src/a.x", "").blocks();
      await session.prompt("Wait.");
      await session.write("src/b.x", "").notes("src/z.x:1");
      await session.stop().blocks("src/z.x:1");
      await session.stop().warns("still fails");
      await session.prompt("Something else.");
      await session.write("src/b.x", "def b").passes();
      await session.stop().passes();
    },
    { maxBlocks: 1 },
  ),
);

test(
  "what the user or another agent breaks meanwhile is theirs",
  project({}, async (session) => {
    await session.write("src/b.x", "def b").passes();
    session.put({ "src/mine.x": "use unwritten" });
    await session.write("src/b.x", "def b\n").passes();
    const agent = session.agent("developer");
    await agent.start();
    await agent.write("src/c.x", "use nothing").blocks("src/c.x:1");
    await session.write("src/b.x", "use other").blocks("src/b.x:1");
    await agent.write("src/c.x", "").notes("may not be yours", "src/b.x:1");
    await agent.stop().passes();
    await session.stop().blocks("src/b.x:1");
  }),
);

test(
  "errors that an old one hid are not blamed on whoever mends it, and hiding old ones makes none new",
  project({ "src/b.x": "(", "src/old.x": "use gone" }, async (session) => {
    await session.write("src/b.x", "").notes("may not be yours", "old.x");
    await session.write("src/b.x", "\n(").blocks("src/b.x:2");
    await session.write("src/b.x", "").passes();
    await session.stop().passes();
  }),
);

test(
  "with no baseline, a script answers for its lines and the names that it removed",
  project({ "src/old.x": "use gone" }, async (session) => {
    await session.shell("node gen.js", () => session.put({ "src/a.x": "use new" })).passes();
    const { reason, warning } = await session.stop().blocks("src/a.x:1", "src/z.x:1");
    expect(reason).not.toContain("old.x");
    expect(warning).toContain("old.x");
  }),
);

test(
  "a baseline does not excuse what a script broke before the first edit",
  project({}, async (session) => {
    await session.shell("node gen.js", () => session.put({ "src/gen.x": "use new" }));
    await session.write("src/b.x", "").notes("src/gen.x:1");
    await session.stop().blocks("src/gen.x:1");
  }),
);

test(
  "a slow compile moves to the stop, and the user is told once",
  project(
    {},
    async (session, runs) => {
      await session.write("src/b.x", "slow").warns("end of the turn");
      await session.write("src/a.x", "").passes();
      expect(runs()).toBe(2);
      await session.stop().blocks("src/z.x:1");
    },
    { slowSeconds: 2 },
  ),
);

test(
  "output that names no place blocks if the command passed before, and else the user is told once",
  project(
    {},
    async (session) => {
      await session.write("src/b.x", "crash").blocks("Gave up after");
      await session.stop().warns("still fails");
      await session.prompt("Again.");
      await session.write("src/c.x", "").warns("new errors may be missed", "Gave up");
      await session.write("src/c.x", "def c").passes();
      await session.stop().passes();
    },
    { maxBlocks: 0 },
  ),
);

test(
  "a project without git is compiled too",
  scenario(
    {
      modes: [check],
      options: { check: { commands: [{ files: "src/**", run: ["node", "cc.cjs"] }] } },
      files: { "cc.cjs": COMPILER, "src/a.x": "def a", "src/z.x": "use a" },
      git: false,
    },
    async (session) => {
      await session.prompt("Go on.");
      await session.write("src/a.x", "").blocks("src/z.x:1");
      await session.stop().blocks("src/z.x:1");
    },
  ),
);

test(
  "a missing compiler is reported once",
  project(
    {},
    async (session) => {
      await session.write("src/b.x", "").warns("`no-such-compiler` could not be started");
      await session.write("src/c.x", "").passes();
      await session.stop().passes();
    },
    { commands: [{ run: ["no-such-compiler"] }] },
  ),
);

test(
  "a command may wait for the stop or the commit",
  project(
    {},
    async (session, runs) => {
      await session.write("src/b.x", "use b").passes();
      expect(runs()).toBe(0);
      await session.shell("git add -A && git commit -m b").blocks("nothing was committed", "src/b.x:1");
      await session.stop().blocks("src/b.x:1");
      await session.write("src/b.x", "").passes();
      await session.shell("git commit -am b").passes();
    },
    { on: ["stop", "commit"] },
  ),
);

test(
  "a command that takes {files} has a baseline for each",
  project(
    { "old.js": "(" },
    async (session) => {
      await session.write("old.js", "\n(").warns("not the agent's edit");
      await session.write("-new $(x).js", ")").blocks("SyntaxError");
      await session.write("-new $(x).js", "").passes();
      await session.stop().passes();
    },
    { commands: [{ files: "*.js", run: ["node", "--check", "{files}"] }] },
  ),
);

test(
  "with no time for a baseline, the agent hears nothing of old errors, and the user which limit was met",
  project(
    { "src/old.x": "slow\nuse gone" },
    async (session) => {
      await session.write("src/old.x", "use gone").warns("modes.check.timeoutSeconds");
      await session.stop().warns("errors in src/old.x", "count as old");
    },
    { timeoutSeconds: 3 },
  ),
);

test(
  "what the user breaks in the very file that is edited next is theirs",
  project({}, async (session) => {
    await session.write("src/b.x", "def b").passes();
    session.put({ "src/z.x": "use unwritten" });
    await session.write("src/z.x", "use unwritten\ndef z").passes();
    await session.stop().passes();
  }),
);

const slowly = { slowSeconds: 0.001 };

test(
  "a slow command that fails, and names no place, holds the stop",
  project(
    {},
    async (session) => {
      await session.write("src/b.x", "crash").warns("end of the turn");
      await session.stop().blocks("Gave up");
    },
    slowly,
  ),
);

test(
  "with a slow compiler, the user hears of each new error that no change explains",
  project(
    { "src/old.x": "use gone" },
    async (session) => {
      await session.write("src/b.x", "def b");
      await session.stop().warns("src/old.x");
      session.put({ "src/new.x": "use unwritten" });
      await session.prompt("Go on.");
      await session.write("src/c.x", "def c");
      await session.stop().warns("src/new.x");
    },
    slowly,
  ),
);

test(
  "deleting installed packages starts no compile",
  project({ "src/node_modules/a/a.x": "def b" }, async (session, runs) => {
    await session.shell("rm -rf src/node_modules").passes();
    expect(runs()).toBe(0);
  }),
);
