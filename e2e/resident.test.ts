// The resident as a real process, with this file playing the client.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { writeFiles } from "../packages/testing/src/files.js";
import { CLASSES, FILES, MODES } from "./rig/all-modes.js";
import { built } from "./rig/resident.js";
import { run } from "./rig/scratch.js";

const KILLS = Number(process.env.RUNS ?? 30);
const PATIENTLY = { timeout: 60_000 };
const guarded = { transport: "resident", modes: { guard: {} } };
const withMode = (context, beforeShell, options = {}) =>
  built(
    context,
    { transport: "resident", modes: { guard: {}, "./own.js": options } },
    {
      "own.js": `import { block, note } from "nerviz"; import { appendFileSync } from "node:fs"; let calls = 0;
        export default { name: "own", description: "Tries.", hooks: { beforeShell: ${beforeShell} } };`,
    },
  );
const SLEEPER = `["node", "-e", "fs.writeFileSync('pid', String(process.pid)); setInterval(() => {}, 1000)"]`;

/** A child that has been ended may wait to be collected. */
const isRunning = (pid) =>
  /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout.trim());
const sleeperIn = (root) =>
  vi.waitUntil(() => existsSync(join(root, "pid")) && readFileSync(join(root, "pid"), "utf8"), PATIENTLY);

const STEPS = [
  (s) => s.prompt("/design"),
  (s) => s.prompt("Go on"),
  (s) => s.write("docs/a.md", 'With ${cwd}, "quotes", \u2028 and é\n'),
  (s) => s.write("src/domain/a.ts", 'import "../infra/db.js";\n'),
  (s) => s.write("src/b.ts", "process.env.A;\n"),
  (s) => s.write("docs/specs/order/spec.md", "gone"),
  (s) => s.write(".claude/skills/x/SKILL.md", "---\nnmae: x\n---\n"),
  (s) => s.read(".env"),
  (s) => s.skill("design"),
  (s) => s.shell("npm install"),
  (s) => s.shell("git status && ls"),
  (s) => s.shell("terraform destroy"),
  (s) => s.shell("make > src/c.ts", () => s.put({ "src/c.ts": "process.env.B;\n" })),
  (s) => s.shell("make", () => s.put({ "src/infra/db.ts": "export {};\n" })),
  (s) => s.shell("make", () => JSON.parse("fails")),
  (s) => s.agent("developer").start(),
  (s) => s.stop(),
];

test("both transports say the same in every conversation, with all modes on", async (context) => {
  const files = { ...FILES, ".gitignore": "node_modules\n.env\n", ".env": "API_KEY=made-up-value-0000\n" };
  const projects = ["process", "resident"].map((transport) =>
    built(context, { transport, classes: CLASSES, modes: MODES }, files),
  );
  const verdicts = new Set();
  for (const steps of fc.sample(fc.shuffledSubarray(STEPS, { minLength: STEPS.length }), 2)) {
    const [expected, actual] = await Promise.all(
      projects.map(async ({ root, session }) => {
        const [playing, results] = [session(), []];
        for (const step of [STEPS[1], ...steps]) results.push(await step(playing));
        return JSON.parse(
          JSON.stringify(results)
            .replaceAll(root, "")
            .replace(/allow \w{8}/g, "allow"),
        );
      }),
    );
    expect(actual).toEqual(expected);
    for (const { verdict } of actual) verdicts.add(verdict);
  }
  expect([...verdicts].sort()).toEqual(["ask", "block", "pass"]);
});

test.for([[[]], [["--vendor"]]])(
  "after build %j, new rules hold at the next call of the same resident",
  async ([flags], context) => {
    const { root, resident, session, nerviz } = built(context, guarded, {}, flags);
    await session().shell("yarn").passes();
    const { pid } = resident;
    writeFiles(root, { "nerviz.config.json": { ...guarded, modes: { guard: { deny: [{ run: "yarn" }] } } } });
    if (flags.length > 0) nerviz("build");
    await session().shell("yarn").blocks("yarn");
    expect(resident.pid).toBe(pid);
  },
);

test("a fresh clone can run its install, and is guarded from then on", async (context) => {
  const { root, session } = built(context, guarded);
  for (const name of ["node_modules", ".nerviz"]) rmSync(join(root, name), { recursive: true });
  await session().shell("git push -f").asks("not installed");
  await session()
    .shell("npm install", () => symlinkSync(resolve("node_modules"), join(root, "node_modules"), "junction"))
    .passes();
  await session().shell("git push -f").blocks("force-push");
});

test("a mode starts afresh for each event, and what it leaves running is ended", async (context) => {
  const { root, session } = withMode(
    context,
    `({ command }, { root }) => { console.log("noise"); if (command === "tick") setInterval(() => appendFileSync(root + "/ticks", "x"), 200); return note("call " + ++calls); }`,
  );
  for (const command of ["ls", "ls", "tick", "ls"]) await session().shell(command).notes("call 1");
  rmSync(join(root, "ticks"), { force: true });
  await sleep(600);
  expect(existsSync(join(root, "ticks"))).toBe(false);
});

test("a mode that spins fails alone", async (context) => {
  const { session } = withMode(context, `({ command }) => { while (command !== "ls"); }`, {
    timeoutSeconds: 0.3,
  });
  await session().shell("git push -f").blocks("force-push");
  await session().shell("pwd").asks("longer than");
  await session().shell("ls").passes();
});

test("other calls go on beside a slow one, and cancelling it ends its programs even while it spins", async (context) => {
  const { root, session } = withMode(
    context,
    `async ({ command }, { run }) => { if (command !== "slow") return; run(${SLEEPER}); await new Promise((done) => setTimeout(done, 500)); for (;;); }`,
    { timeoutSeconds: 600 },
  );
  const cancel = new AbortController();
  const slow = session((call) => call(cancel.signal)).shell("slow");
  const pid = await sleeperIn(root);
  await Promise.all(Array.from({ length: 8 }, () => session().shell("git push -f").blocks()));
  await sleep(600);
  expect(isRunning(pid)).toBe(true);
  cancel.abort();
  await expect(slow).rejects.toThrow("cancelled");
  await vi.waitUntil(() => !isRunning(pid), PATIENTLY);
  await session().shell("ls").passes();
});

test("it leaves with its client, and takes its programs along", async (context) => {
  const { root, session, resident } = withMode(context, `async (_, { run }) => void (await run(${SLEEPER}))`);
  const call = expect(session().shell("ls")).rejects.toThrow("has ended");
  const pid = await sleeperIn(root);
  await resident.close();
  await call;
  await vi.waitUntil(() => !isRunning(pid), PATIENTLY);
});

test("kills lose no record of an answered call, and pass no refused one", {
  timeout: 600_000,
}, async (context) => {
  const { resident, session, nerviz } = built(
    context,
    { transport: "resident", classes: CLASSES, modes: MODES },
    FILES,
  );
  let lost = 0;
  const playing = session((call) =>
    call().catch(() => ({ exitCode: 2, stdout: "", stderr: `The client refuses: no answer ${++lost}.` })),
  );
  await playing.prompt("/design");
  const answered = [];
  let calls = 0;
  for (const delay of fc.sample(fc.nat(30), KILLS)) {
    await playing.shell("ls").passes();
    // On a busy machine no call may be answered between the timer's start and the kill.
    const first = `src/${calls++}.txt`;
    await playing.write(first).blocks("territory");
    answered.push(`Write ${first}`);
    const { pid } = resident;
    setTimeout(() => process.kill(pid, "SIGKILL"), delay);
    while (resident.pid === pid) {
      const path = `src/${calls++}.txt`;
      const { reason } = await playing.write(path).blocks();
      if (reason.includes("territory")) answered.push(`Write ${path}`);
    }
  }
  const logged = JSON.parse(nerviz("log", "--json", "-n", "100000")).entries.map(({ subject }) => subject);
  expect(answered.filter((subject) => !logged.includes(subject))).toEqual([]);
  expect(lost).toBe(KILLS);
  await playing.write("src/a.ts").blocks("territory");
});

test("going there and back keeps every byte of the user's files, and doctor tests the transport in use", (context) => {
  const theirs = {
    ".mcp.json": '\uFEFF{\r\n\t"mcpServers": { "db": { "command": "db" } }\r\n}\r\n',
    ".claude/settings.json": '{ "enabledMcpjsonServers": ["db"] }',
  };
  const { root, nerviz } = built(context, { modes: { guard: {} } }, theirs);
  const local = '{ "model": "é" }\n';
  writeFiles(root, { ".claude/settings.local.json": local, "nerviz.config.json": guarded });
  expect(nerviz("build")).toContain("Restart a session");
  expect(nerviz("doctor", "--gate")).toMatch(
    /every subfolder.*resident refused.*As a process it would take/s,
  );

  writeFiles(root, { "nerviz.config.json": { modes: { guard: {} } } });
  expect(nerviz("doctor")).toContain(".mcp.json differs");
  nerviz("build");
  expect(run(root, "git", "status", "--porcelain", "--untracked-files=all", ":!*.local.json")).toBe("");
  expect(nerviz("doctor", "--gate")).toContain('"resident"` would save');

  writeFiles(root, { "nerviz.config.json": guarded });
  nerviz("build");
  nerviz("uninstall");
  for (const [name, text] of Object.entries({ ...theirs, ".claude/settings.local.json": local }))
    expect(readFileSync(join(root, name), "utf8")).toBe(text);
  expect(existsSync(join(root, ".claude/hooks"))).toBe(false);
});
