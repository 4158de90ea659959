import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { openSession } from "@nerviz/testing";
import { expect, test } from "vitest";
import { scratch } from "./scratch.js";

const config = { "nerviz.config.json": { modes: { guard: {} } } };

test("build --verify names what differs, takes CRLF, and writes nothing", () => {
  const project = scratch(config);
  expect(project.nerviz("build", "--verify")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("nerviz.cjs"),
  });
  expect([".nerviz", ".claude"].filter((name) => existsSync(join(project.root, name)))).toEqual([]);
  project.nerviz("build");
  for (const name of [".claude/hooks/nerviz.cjs", ".claude/settings.json"]) {
    project.put({ [name]: project.read(name).replaceAll("\n", "\r\n") });
  }
  expect(project.nerviz("build", "--verify").status).toBe(0);
});

test("settings that do not parse are refused and kept, and nothing else is written", () => {
  const project = scratch({ ...config, ".claude/settings.json": '{\n"model": "opus",\n}' });
  expect(project.nerviz("build")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("settings.json:3"),
  });
  expect(project.read(".claude/settings.json")).toBe('{\n"model": "opus",\n}');
  expect(existsSync(join(project.root, ".claude/hooks"))).toBe(false);
});

test("a command works from a subfolder, whatever its package.json holds", () => {
  const project = scratch({ ...config, "web/package.json": "\uFEFF{}" });
  const cli = resolve("apps/cli/bin/nerviz.js");
  expect(project.run(process.execPath, [cli, "build"], { cwd: join(project.root, "web") }).status).toBe(0);
  expect(project.read(".claude/settings.json")).toContain("PreToolUse");
});

test.each([
  [[], 2, "Usage"],
  [["biuld"], 2, 'Did you mean "build"?'],
  [["build", "--verfy"], 2, "--verfy"],
  [["build", "--help"], 0, "--verify"],
  [["--version"], 0, "."],
  [["build"], 1, "nerviz init"],
])("nerviz %j exits %i", (args, status, words) => {
  const run = scratch().nerviz(...args);
  expect([run.status, run.stdout + run.stderr]).toEqual([status, expect.stringContaining(words)]);
});

const GUARDED = {
  "nerviz.config.json": {
    classes: { docs: { skills: "document", writeAllow: "docs" } },
    modes: { guard: {} },
  },
};

test("a local config takes no entry out of the team's settings, and switched-off hooks are named", () => {
  const project = scratch(GUARDED);
  project.nerviz("build");
  const settings = project.read(".claude/settings.json");
  project.put({
    "nerviz.local.json": { modes: { guard: false } },
    ".claude/settings.local.json": { disableAllHooks: true },
  });
  expect(project.nerviz("build").stderr).toContain("disableAllHooks");
  expect(project.read(".claude/settings.json")).toBe(settings);
});

test("explain shows the verdict and its way, and changes nothing", () => {
  const project = scratch(GUARDED);
  const { status, stdout } = project.nerviz("explain", "--as", "docs", "cd src && cat a.ts | tee 'b c.ts'");
  expect(status).toBe(1);
  expect(stdout).toMatchInlineSnapshot(`
    "Actor    document, class docs, may write docs
    Runs     cd src
             cat a.ts
             tee "b c.ts"
    Writes   src/b c.ts
    Reads    src/a.ts
    Verdict  block

    guard (block):
    \`document\` is class \`docs\`: src/b c.ts is outside its territory. [territory]
    writeAllow: docs
    The same write by any other tool is refused too. Note the need in your answer, or ask the user to widen classes.docs.writeAllow.
    "
  `);
  const report = JSON.parse(
    project.nerviz("explain", "--json", "--as", "/document", "--write", "docs/a.md").stdout,
  );
  expect(report).toMatchObject({ version: 1, verdict: "pass", writes: [{ path: "docs/a.md" }] });
  expect(project.nerviz("explain", "--as", "documnet", "ls")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"document"'),
  });
  expect(project.nerviz("explain").status).toBe(2);
  expect(() => project.read(".nerviz/.gitignore")).toThrow();
});

test("allow lets the same call through once, in its own session", async () => {
  const project = scratch(GUARDED);
  project.nerviz("build");
  const [session, other] = [openSession(project.root), openSession(project.root)];
  const { reason } = await session.shell("git push -f").blocks();
  const [, code] = /nerviz allow (\w+)$/.exec(reason);
  expect(project.nerviz("allow", "0000").status).toBe(1);
  expect(project.nerviz("allow", code).stdout).toContain("git push -f");
  await other.shell("git push -f").blocks();
  await session.shell("git push -f origin").blocks();
  await session.shell("git push -f").passes();
  await session.shell("git push -f").blocks();
});
