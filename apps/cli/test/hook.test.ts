// The launcher, the cache and the rebuild, as whole processes.
import { readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openSession } from "@nerviz/testing";
import { expect, test } from "vitest";
import { scratch } from "./scratch.js";

const docs = (writeAllow, modes = { guard: {} }) => ({
  classes: { docs: { skills: "docs", writeAllow } },
  modes,
});
const modeWith = (hooks, imports = "") => `import { block } from "nerviz"; ${imports}
  export default { name: "own", description: "d", hooks: { ${hooks} } };`;
const withOwnMode = (source, more) => ({
  "nerviz.config.json": { modes: { "./own.ts": {} } },
  "own.ts": source,
  ...more,
});

async function built(files = { "nerviz.config.json": docs("docs/**") }) {
  const project = scratch(files);
  expect(project.nerviz("build")).toMatchObject({ status: 0 });
  const session = openSession(project.root);
  await session.prompt("/docs").passes();
  const cache = join(project.root, ".nerviz/cache");
  const manifestStamp = () => statSync(join(cache, "manifest.json")).ino;
  return {
    project,
    session,
    manifestStamp,
    cacheFiles: () => readdirSync(cache).map((name) => join(cache, name)),
  };
}

test("an edit to what the config imports, or a new local config, holds at once", async () => {
  const { project, session, manifestStamp } = await built({
    "globs.ts": 'export default "a/**";',
    "nerviz.config.ts": `import globs from "./globs"; console.log("noise");
      export default { classes: { docs: { skills: "docs", writeAllow: globs } }, modes: { guard: {} } };`,
  });
  const stamp = manifestStamp();
  await session.write("b/x").blocks();
  expect(manifestStamp()).toBe(stamp);
  project.put({ "globs.ts": 'export default "b/**";' });
  await session.write("b/x").passes();
  project.put({ "nerviz.local.yaml": "classes: { docs: { writeAllow: [] } }" });
  await session.write("b/x").blocks("read-only");
});

test("a mode's new code runs, even at the same length", async () => {
  const source = (word) => modeWith(`beforeWrite: () => block("${word}")`);
  const { project, session } = await built(withOwnMode(source("old")));
  await session.write("a").blocks("old");
  project.put({ "own.ts": source("new") });
  await session.write("a").blocks("new");
});

test("a broken config keeps the last good plan, warns at each prompt, and is built only once", async () => {
  const { project, session, manifestStamp } = await built();
  project.put({ "nerviz.config.json": '{\n"modes": ' });
  expect((await session.write("a").blocks()).warning).toContain("nerviz.config.json:2");
  const stamp = manifestStamp();
  for (const prompt of ["one", "two"]) await session.prompt(prompt).warns("last good");
  expect(manifestStamp()).toBe(stamp);
  project.put({ "nerviz.config.json": docs("a") });
  await session.prompt("/docs").passes();
  await session.write("a").passes();
});

test("a config that ends the process is no silent success", async () => {
  const { project, session } = await built({
    "nerviz.config.js": `export default ${JSON.stringify(docs([]))}`,
  });
  project.put({ "nerviz.config.js": "process.exit(0)" });
  await session.prompt("/docs").warns("ended the process");
});

test("with no good plan, writes ask, and the missing import is seen when it appears", async () => {
  const { project, session } = await built();
  project.remove(".nerviz");
  project.put({ "nerviz.config.json": { extends: "./base.json" } });
  await session.prompt("go").warns("not guarding", "base.json");
  await session.write("a").asks("base.json");
  project.put({ "base.json": docs([]) });
  await session.write("a").passes();
});

test("with nothing installed, only a bare install passes unasked", async () => {
  const { project, session } = await built();
  project.remove("node_modules");
  project.remove(".nerviz");
  await session.prompt("go").warns("npm install");
  const answerTo = (command) =>
    project.hook(
      JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } }),
    ).stdout;
  for (const command of ["npm ci", "pnpm install --frozen-lockfile", "yarn"])
    expect(answerTo(command)).toBe("");
  for (const command of ["ls", "npm ci && touch a", "npm i left-pad"])
    expect(answerTo(command)).toContain('"ask"');
});

test("a rebuild says when it drops a mode or needs other entries, and writes no tracked file", async () => {
  const { project, session } = await built();
  const settings = project.read(".claude/settings.json");
  project.put(withOwnMode(modeWith("sessionEnd() {}")));
  await session.prompt("one").warns("`guard` is off", "SessionEnd");
  expect((await session.prompt("two").warns("nerviz build")).warning).not.toContain("`guard`");
  expect(project.read(".claude/settings.json")).toBe(settings);
  project.nerviz("build");
  await session.prompt("three").passes();
});

test.each([
  ["cut short", (bytes) => bytes.subarray(0, 11)],
  ["emptied", () => ""],
  ["zeroed in the middle", (bytes) => bytes.fill(0, bytes.length >> 2, bytes.length >> 1)],
])("a cache that is %s heals", async (_, damage) => {
  const { session, cacheFiles } = await built();
  for (const spared of ["manifest.json", "nothing"]) {
    for (const file of cacheFiles())
      if (!file.endsWith(spared)) writeFileSync(file, damage(readFileSync(file)));
    await session.write("a").blocks("territory");
  }
});

test("hooks that meet a cold cache at once all judge", async () => {
  const { project, session } = await built();
  project.remove(".nerviz/cache");
  await Promise.all([1, 2, 3, 4, 5, 6].map(() => session.write("a").blocks("territory")));
});

test("a project that was moved is still guarded", async () => {
  const { project } = await built();
  const moved = join(scratch().root, "moved");
  renameSync(project.root, moved);
  const session = openSession(moved);
  await session.prompt("/docs");
  await session.write("docs/a").passes();
  await session.write("a").blocks();
});

test("what a mode prints, and a timer that it leaves, never reach the host", async () => {
  const noisy =
    'console.log("a"); console.error("b"); process.stdout.write("c"); setInterval(() => {}, 1000);';
  const { project } = await built(withOwnMode(modeWith(`beforeWrite() { ${noisy} return block("no"); }`)));
  const call = {
    session_id: "s",
    hook_event_name: "PreToolUse",
    tool_name: "Write",
    tool_input: { file_path: "a" },
  };
  const { status, stdout, stderr } = project.hook(JSON.stringify(call));
  expect([status, stderr, JSON.parse(stdout).hookSpecificOutput.permissionDecision]).toEqual([
    2,
    expect.stringMatching(/^no\nThe user can let this one call through/),
    "deny",
  ]);
});

test("a mode cannot end the process", async () => {
  const { session } = await built(withOwnMode(modeWith("beforeWrite() { process.exit(0); }")));
  await session.write("a").asks("process.exit");
});

test("a dynamic import is evaluated only by the call that needs it, and a mode can run a program", async () => {
  const hook = `async beforeWrite({ path }, { run }) {
    if (path === "heavy") await import("./heavy");
    return block((await run([process.execPath, "-p", "6 * 7"])).stdout);
  }`;
  const { session } = await built(
    withOwnMode(modeWith(hook), { "heavy.ts": 'throw new Error("loaded"); export {};' }),
  );
  await session.write("light").blocks("42");
  await session.write("heavy").asks("loaded");
});

test("input that is no JSON object is one line and exit 1", async () => {
  const { project } = await built();
  for (const input of ["", "{", "[]"]) {
    expect(project.hook(input)).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(/^.+\n$/) });
  }
});

test("a payload past the limit is left to the user", () => {
  const project = scratch({ "nerviz.config.json": { modes: { guard: {} } } });
  project.nerviz("build");
  const payload = {
    hook_event_name: "PreToolUse",
    tool_name: "Write",
    tool_input: { content: "x".repeat(70e6) },
  };
  expect(JSON.parse(project.hook(JSON.stringify(payload)).stdout).hookSpecificOutput).toMatchObject({
    permissionDecision: "ask",
    permissionDecisionReason: expect.stringContaining("64 MB"),
  });
});
