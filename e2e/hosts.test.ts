// Setting up for several agents, through the CLI.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { SETUPS } from "@nerviz/hosts/setup";
import { expect, test } from "vitest";
import { writeFiles } from "../packages/testing/src/files.js";
import { commitAll, run, scratchFolder } from "./rig/scratch.js";

const hosts = SETUPS.map(({ id }) => id);
const THEIRS = {
  ".gemini/settings.json": '\uFEFF{\r\n\t// ours\r\n\t"ui": { "theme": "é" }\r\n}\r\n',
  ".cursor/hooks.json": '{ "version": 1, "hooks": { "stop": [{ "command": "say done" }] } }',
};

function projectWith(context, files) {
  const [root, home] = [scratchFolder(context), scratchFolder(context)];
  writeFiles(root, { "package.json": {}, ".gitignore": "node_modules", ...files });
  symlinkSync(resolve("node_modules"), join(root, "node_modules"), "junction");
  commitAll(root);
  const options = {
    cwd: root,
    env: { ...process.env, HOME: home, USERPROFILE: home },
    encoding: "utf8",
    stdio: "pipe",
  };
  const nerviz = (...args) =>
    execFileSync(process.execPath, [resolve("apps/cli/bin/nerviz.js"), ...args], options);
  return { root, home, nerviz, read: (path) => readFileSync(join(root, path), "utf8") };
}

test.for([[[]], [["--vendor"]]])(
  "build %j registers every host, and uninstall gives back every byte",
  ([flags], context) => {
    const { root, nerviz } = projectWith(context, {
      ...THEIRS,
      "nerviz.config.json": { hosts, modes: { guard: {} } },
    });
    expect(nerviz("build", ...flags)).toContain("Codex: Start Codex here once");
    expect(nerviz("build", "--verify")).toContain("up to date");
    const { lines } = JSON.parse(nerviz("doctor", "--json"));
    const refusing = lines.filter(({ text }) => text.startsWith("The registered hook refused `git push"));
    expect(refusing.map(({ topic }) => topic)).toEqual(["hook", ...hosts.slice(1)]);
    nerviz("uninstall");
    expect(run(root, "git", "status", "--porcelain")).toBe("");
  },
);

test("the other hosts' entries do not change with the config, and go when a host is no longer named", (context) => {
  const { root, nerviz, read } = projectWith(context, {
    "nerviz.config.json": { hosts, modes: { guard: {} } },
  });
  const entries = () => SETUPS.slice(1).map(({ settings }) => read(settings));
  nerviz("build");
  const before = entries();
  writeFiles(root, { "nerviz.config.json": { hosts, modes: { tests: { timeoutSeconds: 900 }, audit: {} } } });
  nerviz("build");
  expect(entries()).toEqual(before);

  writeFiles(root, { "nerviz.config.json": { hosts: "codex", modes: { guard: {} } } });
  expect(() => nerviz("build", "--verify")).toThrow(".cursor/hooks.json differs");
  nerviz("build");
  expect(SETUPS.filter(({ settings }) => existsSync(join(root, settings))).map(({ id }) => id)).toEqual([
    "codex",
  ]);
});

test("a host that does not exist is named with its line", (context) => {
  const { nerviz } = projectWith(context, { "nerviz.config.yaml": "modes: { guard: {} }\nhosts: [codx]\n" });
  expect(() => nerviz("build")).toThrow(/nerviz.config.yaml:2.*codex/);
});

test("init sees the agents of the project and of the person, with their skills and subagents", (context) => {
  const { home, nerviz, read } = projectWith(context, {
    ".codex/agents/a.toml": 'name = "checker"\nsandbox_mode = "read-only"\n',
    ".agents/skills/write-docs/SKILL.md": "Write.",
  });
  mkdirSync(join(home, ".gemini"));
  nerviz("init", "--yes");
  for (const word of ['hosts: ["claude-code", "codex", "gemini"]', "checker", "write-docs"])
    expect(read("nerviz.config.ts")).toContain(word);
});

test("export puts the kit where each host looks for it, and keeps that choice", (context) => {
  const { root, nerviz, read } = projectWith(context, {});
  nerviz("export", root, "--blueprint=clean", "--stack=typescript", `--hosts=${hosts}`);
  expect(read("CLAUDE.md") + read("GEMINI.md")).toBe("@./AGENTS.md\n".repeat(2));
  expect(read("AGENTS.md")).toContain("/new-feature");
  expect(read(".agents/skills/new-feature/SKILL.md")).toBe(read(".claude/skills/new-feature/SKILL.md"));
  for (const setup of SETUPS)
    expect(setup.roster(root).agents.map(({ name }) => name)).toContain("feature-reviewer");
  expect(nerviz("export", root)).not.toMatch(/Removed|Updated/);
  expect(nerviz("doctor", "--gate")).toContain("0 failed");
});

test("Codex's entry finds the launcher from a subfolder, and a patch loses no work of the user's", (context) => {
  const { root, nerviz, read } = projectWith(context, {
    "src/a.txt": "",
    "nerviz.config.json": { hosts, modes: { guard: {} } },
  });
  nerviz("build");
  writeFiles(root, { "src/notes.md": "An hour of work" });
  const [{ command }] = JSON.parse(read(".codex/hooks.json")).hooks.PreToolUse[0].hooks;
  const send = (tool_name, text) => {
    const cwd = join(root, "src");
    const payload = {
      session_id: "s",
      hook_event_name: "PreToolUse",
      cwd,
      tool_name,
      tool_input: { command: text },
    };
    return execFileSync("sh", ["-c", command], { cwd, input: JSON.stringify(payload), encoding: "utf8" });
  };
  expect(send("Bash", "bash -i")).toContain("typed into a running shell");
  expect(send("apply_patch", "*** Delete File: a.txt")).toBe("{}");
  const [, code] = /notes\.md.*nerviz allow (\w+)/.exec(send("apply_patch", "*** Delete File: notes.md"));
  nerviz("allow", code);
  expect(send("apply_patch", "*** Delete File: notes.md")).toBe("{}");
});
