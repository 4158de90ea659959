import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { openSession } from "@nerviz/testing";
import { Ajv } from "ajv";
import { beforeEach, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { skipBecause } from "../../../e2e/rig/needs.js";
import { scratch } from "./scratch.js";

// `init` looks for agents in the home folder too.
beforeEach(() => {
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, import.meta.dirname);
  return () => vi.unstubAllEnvs();
});

const agent = (name, tools) => ({
  [`.claude/agents/${name}.md`]: `---\r\nname: ${name}\r\ndescription: Helps\r\n${tools}\r\n---\r\n`,
});
const harness = {
  ".claude/skills/release/SKILL.md": "Release.",
  ".claude/commands/db/migrate.md": "Migrate.",
  ...agent("critic", "tools:\r\n  - Read\r\n  - Grep"),
  ...agent("prober", "tools: Read, Bash(git log:*)"),
  ...agent("coder", "model: opus"),
};

test("it proposes only what breaks nothing, shows what it detected, and never overwrites", async () => {
  const project = scratch({
    ...harness,
    "package.json": { scripts: { test: "node --test" } },
    "pnpm-lock.yaml": "",
  });
  expect(project.nerviz("init").status).toBe(2);
  expect(project.nerviz("init", "--yes").status).toBe(0);
  expect(project.read("nerviz.config.ts")).toMatchInlineSnapshot(`
    "import { defineConfig } from "nerviz";

    export default defineConfig({
      // It cuts the hook's delay from about 90 ms a call to 12, but a client that does not start the project's MCP servers then refuses every call.
      // transport: "resident",
      // A class lists skills or agents, and where they may write. Those in no class have no limit.
      classes: {
        // Their tools say that they only read.
        readers: { agents: ["critic"], writeAllow: [] },
        // They have no file tool, but can write through Bash. This would stop that.
        // inspectors: { agents: ["prober"], writeAllow: [] },
        // Skills in no class: release, db:migrate
        // Agents in no class: coder
        // docs: { skills: ["write-docs"], writeAllow: ["docs/**"] },
      },
      modes: {
        // Holds territories; stops force pushes, wipes and leaked secrets.
        guard: {
          deny: [{ run: ["git commit", "git push"], for: ["readers"], reason: "Report it to your caller." }],
        },
        // No turn ends red, and no commit is made red. Detected: pnpm test.
        tests: {},
        // Keeps skills, agents and settings valid.
        schema: {},
        // Reports what each skill and agent did and cost.
        audit: {},
      },
    });
    "
  `);
  const session = openSession(project.root);
  await session.prompt("/release").passes();
  await session.write("CHANGELOG.md").passes();
  project.put({ "nerviz.config.ts": "export default {};" });
  expect(project.nerviz("init", "--yes").stdout).toContain("Kept nerviz.config.ts");
  expect(project.read("nerviz.config.ts")).toBe("export default {};");
});

test("with no package.json it writes YAML, with a schema for the editor, and vendors", async () => {
  const project = scratch();
  for (const name of ["package.json", "node_modules"]) project.remove(name);
  expect(project.nerviz("init", "--yes").stdout).toContain("node .claude/hooks/nerviz.cjs doctor");
  await openSession(project.root).shell("git push -f").blocks();
  const isValid = new Ajv({ strict: false }).compile(JSON.parse(project.read(".nerviz/config.schema.json")));
  expect(isValid(parse(project.read("nerviz.config.yaml")))).toBe(true);
  expect(
    isValid({
      classes: { a: { skills: "one" } },
      modes: { guard: { level: "warn", deny: [{ run: "x" }] }, other: {} },
    }),
  ).toBe(true);
  expect([isValid({ modes: { guard: { denny: [] } } }), isValid({ classes: { a: { sticky: 1 } } })]).toEqual([
    false,
    false,
  ]);
});

test("in a terminal it asks first", (context) => {
  if (spawnSync("expect", ["-v"]).error) skipBecause(context, "expect is not installed.");
  const project = scratch({ "AGENTS.md": "Never edit `dist/`.\n", "dist/a.js": "" });
  project.commit();
  project.commit({ "README.md": "" });
  const answering = (keys) =>
    project.run("expect", ["-f", "-", process.execPath, resolve("apps/cli/bin/nerviz.js")], {
      input: `set timeout 60; set stty_init "rows 30 cols 100"; spawn [lindex $argv 0] [lindex $argv 1] init
        expect "Which modes"; send "\\r"; expect "written rules"; send " \\r"; expect "resident?"; send "\\r"
        expect "settings.json?"; send "${keys}"; expect eof`,
    }).stdout;
  const declined = stripVTControlCharacters(answering("n"));
  expect(declined).toContain("guard (Holds territories");
  expect(declined).toMatch(/Which modes do you want\?\s+\S\s+guard\r?\n/);
  expect(declined).toContain("Nothing was written.");
  expect(declined).toContain("Never edit `dist/`. (kept in 1 of 2 commits)");
  expect(answering("\\r")).toContain("Modes that are on: guard");
  expect(project.nerviz("explain", "--write", "dist/a.js").status).toBe(1);
});

test("--hosts names the hosts, and a build that drops one says so", () => {
  const project = scratch();
  expect(project.nerviz("init", "--yes", "--hosts", "claude-code,codex").status).toBe(0);
  expect(project.read(".codex/hooks.json")).toContain("nerviz.cjs");
  project.put({ "nerviz.config.ts": project.read("nerviz.config.ts").replace('"claude-code", ', "") });
  expect(project.nerviz("build").stderr).toMatch(
    /Claude Code is no longer guarded.*\["codex", "claude-code"\]/,
  );
});
