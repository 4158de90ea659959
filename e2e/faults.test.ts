// Nine modes, each event a real process, and something wrong around it. No project has a Compose file, so no docker runs.
import { spawn, spawnSync } from "node:child_process";
import { readFileSync, renameSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { join, resolve } from "node:path";
import { defaultSetup } from "@nerviz/hosts/setup";
import { describe, expect, test } from "vitest";
import { Client } from "../packages/testing/src/client.js";
import { writeFiles } from "../packages/testing/src/files.js";
import { Session } from "../packages/testing/src/session.js";
import { CLASSES, FILES, MODES } from "./rig/all-modes.js";
import { skipBecause } from "./rig/needs.js";
import { commitAll, run, scratchFolder } from "./rig/scratch.js";

const KILLS = Number(process.env.RUNS ?? 18);
const UNSHARE = ["unshare", process.getuid?.() === 0 ? "-m" : "-rm", "sh", "-c"];

const nerviz = (root, ...args) => run(root, process.execPath, resolve("apps/cli/bin/nerviz.js"), ...args);

function built(context, { modes = {}, files = {}, git = commitAll } = {}) {
  const root = join(scratchFolder(context), "repository/project");
  const config = { classes: CLASSES, modes: { ...MODES, ...modes } };
  writeFiles(root, { ...FILES, ...files, "nerviz.config.json": config });
  symlinkSync(resolve("node_modules"), join(root, "node_modules"), "junction");
  nerviz(root, "build");
  git(root);
  return root;
}

/** `fault.prefix` wraps each hook's command line, and `fault.killAfter` ends it after so many milliseconds. */
function sessionIn(root, fault = {}) {
  const { hooks } = JSON.parse(readFileSync(join(root, ".claude/settings.json"), "utf8"));
  const deliver = (input) =>
    new Promise((done) => {
      const launcher = join(root, ".claude/hooks/nerviz.cjs");
      const [program, ...args] = [...(fault.prefix ?? []), process.execPath, launcher];
      const child = spawn(program, args, { cwd: root, timeout: fault.killAfter, killSignal: "SIGKILL" });
      const reply = { stdout: "", stderr: "" };
      for (const name of ["stdout", "stderr"]) child[name].on("data", (text) => (reply[name] += text));
      child.stdin.on("error", () => {}).end(input);
      child.on("close", (exitCode, signal) => {
        if (signal !== "SIGKILL") return done({ ...reply, exitCode });
        fault.kills++;
        done({ exitCode: 0, stdout: "", stderr: "" });
      });
    });
  return new Session(
    new Client(root, join(root, "../../transcripts"), {
      hooks: () => hooks,
      standIn: defaultSetup.standIn,
      deliver,
    }),
  );
}

/** A script writes outside the territory. No hook could see that coming, so only git can tell the stop. */
async function expectSweep(session) {
  await session.prompt("/design");
  await session.write("src/a.ts").blocks("territory");
  await session.write("docs/a.md", "A\n").passes();
  await session.shell("make", () => session.put({ "src/infra/db.ts": "export {};\n" })).passes();
  const { reason, warning } = await session.stop().blocks("src/infra/db.ts");
  expect(warning).toBe("");
  return reason;
}

test("after a kill at any instant, the next event is judged rightly and the ledger opens", {
  timeout: 120_000 + KILLS * 20_000,
}, async (context) => {
  const root = built(context);
  const fault = { kills: 0 };
  const session = sessionIn(root, fault);
  const call = (tool_name, tool_input) => ({ tool_name, tool_input, tool_use_id: `t${Math.random()}` });
  const write = () => call("Write", { file_path: join(root, "docs/a.md"), content: "A\n" });
  const events = [
    () => session.send("UserPromptSubmit", { prompt: "/design", prompt_id: `p${Math.random()}` }),
    () => session.send("PreToolUse", write()),
    () => session.send("PostToolUse", write()),
    () => session.send("PreToolUse", call("Skill", { skill: "design" })),
    () => session.send("PreToolUse", call("Bash", { command: "touch src/a.ts" })),
    () => session.stop(),
  ];
  await session.prompt("/design");
  for (let round = 0; fault.kills < KILLS; round++) {
    const event = events[round % events.length];
    const start = Date.now();
    await event();
    // The first half is Node's own start.
    fault.killAfter = Math.ceil((Date.now() - start) * (0.5 + Math.random() / 2));
    await event();
    fault.killAfter = undefined;
    // A prompt that was cut short may have closed the old phase and not yet opened its own.
    if (event === events[0]) await session.prompt("/design");
    expect(await session.write("src/a.ts").blocks("territory")).toMatchObject({ warning: "" });
  }
  await expectSweep(session);
  const { runs, warnings } = JSON.parse(nerviz(root, "audit", "--json"));
  expect([runs.length > 0, warnings]).toEqual([true, []]);
});

test("32 hooks at once lose no record", async (context) => {
  const root = built(context);
  const session = sessionIn(root);
  const names = Array.from({ length: 32 }, (_, n) => `file-${n}.md`);
  await session.prompt("/design");
  await Promise.all(names.map((name) => session.write(`docs/${name}`, "A\n").passes()));
  await Promise.all(names.map((name) => session.write(`src/${name}`).blocks("territory")));
  await session.stop().passes();
  const report = nerviz(root, "audit", "show", "--json");
  const paths = names.flatMap((name) => [`docs/${name}`, `src/${name}`]);
  expect(paths.filter((path) => !report.includes(path))).toEqual([]);
});

test.for([
  ["read-only", "mount --bind .nerviz .nerviz && mount -o remount,ro,bind .nerviz", "Make .nerviz/ writable"],
  [
    "on a full disk",
    "mount -t tmpfs -o size=16m none ../../disk && cp -a .nerviz/. ../../disk && mount --bind ../../disk .nerviz && ! cat /dev/zero 2>/dev/null >.nerviz/filler",
    "ENOSPC",
  ],
])("with .nerviz %s, rules still refuse, and the rest asks or warns", async ([, mount, cause], context) => {
  if (spawnSync(UNSHARE[0], [...UNSHARE.slice(1), "true"]).status !== 0)
    skipBecause(context, "no mount namespace can be made with unshare");
  const root = built(context);
  writeFiles(root, { "../../disk/empty": "" });
  const fault = { prefix: [...UNSHARE, `${mount} && exec "$@"`, "sh"] };
  const session = sessionIn(root, fault);
  await session.prompt("/design").warns(cause, ".nerviz/");
  await session.write("src/domain/a.ts", 'import "../infra/db.js";').blocks("src/infra");
  await session.write("src/a.ts").asks(cause);
  await session.stop().warns(cause);
  fault.prefix = undefined;
  await expectSweep(session);
});

describe("the stop finds the agent's stray change, and no other", () => {
  const git = (root, ...args) => run(root, "git", ...args);

  test("before the first commit", async (context) => {
    const root = built(context, { git: (root) => git(root, "init") });
    expect(await expectSweep(sessionIn(root))).not.toContain("order.ts");
  });

  test("in the middle of a merge", async (context) => {
    const root = built(context);
    for (const branch of ["theirs", "ours"]) {
      git(root, "checkout", "-b", branch, "main");
      writeFiles(root, { "src/domain/order.ts": `// ${branch}\n` });
      git(root, "commit", "-am", branch);
    }
    expect(() => git(root, "merge", "theirs")).toThrow("CONFLICT");
    const index = readFileSync(join(root, ".git/index"));
    expect(await expectSweep(sessionIn(root))).not.toContain("order.ts");
    expect(readFileSync(join(root, ".git/index"))).toEqual(index);
  });

  test("in a subfolder of the repository, after a move in mid-session", async (context) => {
    const root = built(context, { git: (root) => commitAll(join(root, "..")) });
    const before = sessionIn(root);
    await before.prompt("/design");
    await before.write("docs/b.md", "B\n").passes();
    renameSync(join(root, ".."), join(root, "../../moved é"));
    const session = sessionIn(join(root, "../../moved é/project"));
    session.client.sessionId = before.client.sessionId;
    expect(await expectSweep(session)).not.toContain("b.md");
  });

  test("beside 20,000 untracked files, a huge one and a binary one", async (context) => {
    const root = built(context);
    const many = Array.from({ length: 20_000 }, (_, n) => [`out/${n % 100}/${n}.js`, ""]);
    writeFiles(root, {
      ...Object.fromEntries(many),
      "src/huge.ts": "",
      "src/b.ts": Buffer.from([0, 255, 0]),
    });
    truncateSync(join(root, "src/huge.ts"), 3 * 2 ** 30);
    const session = sessionIn(root);
    expect(await expectSweep(session)).not.toMatch(/out\/|huge|\/b\.ts/);
    await session.shell("make", () => truncateSync(join(root, "src/huge.ts"), 4 * 2 ** 30));
    await session.stop().warns("src/huge.ts: is huge");
  });
});

test("a file that takes the place of a folder fails no mode", async (context) => {
  const format = { commands: [{ files: "**", run: [process.execPath, "-e", ""], on: ["edit", "stop"] }] };
  const root = built(context, { modes: { format } });
  const session = sessionIn(root);
  await session.prompt("Go on.");
  await session.shell("make", () => {
    for (const folder of ["src/domain", "docs/specs/order"]) {
      rmSync(join(root, folder), { recursive: true });
      session.put({ [folder]: "" });
    }
  });
  expect(await session.stop().blocks("frozen")).toMatchObject({ warning: "" });
});

test("with no repository, or no git at all, calls are judged as ever", async (context) => {
  const root = built(context);
  const session = sessionIn(root, { prefix: ["env", "PATH="] });
  await session.prompt("/design").warns("git");
  await session.write("src/a.ts").blocks("territory");
  await session.stop().passes();
  rmSync(join(root, ".git"), { recursive: true });
  await session.prompt("Go on.").passes();
  await session.write("TODO.md", "- [ ] More\n").passes();
  await session.stop().blocks("More");
});

test("a formatter, a compiler and a test that flood and never end are each named", async (context) => {
  const flood = "for (;;) try { fs.writeSync(1, 'x'.repeat(65536)) } catch {}";
  const limited = {
    commands: [{ files: "src/**", run: [process.execPath, "-e", flood] }],
    timeoutSeconds: 3,
  };
  const session = sessionIn(built(context, { modes: { format: limited, check: limited, tests: limited } }));
  await session.prompt("Go on.");
  await session.write("src/a.ts", "A\n").warns("modes.format.timeoutSeconds");
  await session.stop().warns("modes.check.timeoutSeconds", "modes.tests.timeoutSeconds");
});

test("no glob or wildcard of the user's can hang a hook", async (context) => {
  const [stars, subject] = [`${"*a".repeat(16)}*b`, "a".repeat(100)];
  const guard = {
    deny: [{ run: `echo ${stars}`, reason: "No." }],
    protect: [{ files: stars, reason: "No." }],
  };
  const session = sessionIn(built(context, { modes: { guard } }), { killAfter: 20_000 });
  await session.prompt("Go on.");
  await session.shell(`echo ${subject}b`).blocks("No.");
  await session.write(subject).asks(stars);
});
