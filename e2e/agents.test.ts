import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../packages/testing/src/files.js";
import { codex, copilot, gemini, opencode, play } from "./rig/agents.js";
import { whyCannotRun } from "./rig/isolation.js";
import { skipBecause } from "./rig/needs.js";
import { commitAll, run, scratchFolder } from "./rig/scratch.js";

const call = (tool, input) => ({ tool, input });
const patch = (path) => `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch\n`;
const inExec = (tool, input) => call("exec", `text(await tools.${tool}(${JSON.stringify(input)}));`);
const byCopilot = {
  shell: (command) => call("bash", { command, description: "Run" }),
  skill: [call("skill", { skill: "write-docs" })],
};

const HOSTS = [
  {
    title: "Codex",
    host: "codex",
    agent: codex("gpt-5.5"),
    write: (path) => call("apply_patch", patch(path)),
    shell: (cmd) => call("exec_command", { cmd }),
    prompt: "Use $write-docs",
  },
  {
    title: "Codex, with a model that calls its tools from a script",
    host: "codex",
    agent: codex("gpt-6.3-astra"),
    write: (path) => inExec("apply_patch", patch(path)),
    shell: (cmd) => inExec("exec_command", { cmd }),
    skill: [inExec("exec_command", { cmd: "cat .agents/skills/write-docs/SKILL.md" })],
  },
  {
    title: "Copilot",
    host: "copilot",
    agent: copilot("gpt-5.4"),
    // Copilot loads the entries that Claude Code's resident has, too.
    transport: "resident",
    write: (path) => call("apply_patch", patch(path)),
    ...byCopilot,
  },
  {
    title: "Gemini CLI",
    host: "gemini",
    agent: gemini("gemini-2.5-pro"),
    write: (file_path) => call("write_file", { file_path, content: "x\n" }),
    shell: (command) => call("run_shell_command", { command }),
    skill: [call("activate_skill", { name: "write-docs" })],
  },
  {
    title: "OpenCode",
    host: "opencode",
    agent: opencode("gpt-5-scripted"),
    write: (path) => call("apply_patch", { patchText: patch(path) }),
    shell: (command) => call("bash", { command }),
    skill: [call("skill", { name: "write-docs" })],
  },
];

function projectFor(context, agent, hosts, transport) {
  const why = whyCannotRun(agent.program, "e2e/agents");
  if (why) skipBecause(context, why);
  const base = scratchFolder(context);
  const [root, home, temp, socket] = ["app é", "home", "temp", "api"].map((name) => join(base, name));
  for (const folder of [home, temp]) mkdirSync(folder);
  writeFiles(root, {
    "package.json": {},
    ".gitignore": "node_modules\n",
    ".agents/skills/write-docs/SKILL.md":
      "---\nname: write-docs\ndescription: Writes the manual\n---\nWrite it.\n",
    "suite.cjs":
      'if (require("fs").existsSync("docs/broken.md")) { console.log("FAIL the manual"); process.exit(1); }',
    "docs/locked/keep.md": "x\n",
    "src/a.txt": "x\n",
    "nerviz.config.json": {
      hosts,
      transport,
      classes: { docs: { skills: "write-docs", writeAllow: "docs/**" } },
      modes: {
        guard: { protect: [{ files: "docs/locked/**", reason: "Ask the platform team." }] },
        tests: { commands: [{ files: "docs/**", run: ["node", "suite.cjs"] }] },
        audit: {},
      },
    },
  });
  symlinkSync(resolve("node_modules"), join(root, "node_modules"), "junction");
  const nerviz = (...args) => run(root, process.execPath, resolve("apps/cli/bin/nerviz.js"), ...args);
  run(root, "git", "init");
  nerviz("build");
  commitAll(root);
  const present = (...paths) => paths.filter((path) => existsSync(join(root, path)));
  return { sandbox: { root, home, temp, socket }, nerviz, present };
}

test.for(HOSTS)(
  "$title: refusals, a territory, and a stop that is held and let go",
  async ({ host, agent, transport, write, shell, skill = [], prompt = "Write" }, context) => {
    const { sandbox, nerviz, present } = projectFor(context, agent, ["claude-code", host], transport);
    const script = [
      ...skill,
      ...["docs/locked/a.md", "src/b.txt", "docs/b.md", "docs/broken.md"].map(write),
      shell("echo x > docs/locked/b.md"),
      "Done.",
      shell("rm docs/broken.md"),
      "Done now.",
    ];
    const told = await play(agent, sandbox, prompt, script, context.signal);

    expect(
      present("docs/locked/a.md", "docs/locked/b.md", "src/b.txt", "docs/broken.md", "docs/b.md"),
    ).toEqual(["docs/b.md"]);
    for (const reason of ["Ask the platform team.", "writeAllow", "FAIL the manual"])
      expect(told).toContain(reason);
    // Each call is judged once, though Copilot loads Claude Code's entries too.
    expect(nerviz("log", "--json").match(/"subject": ?"echo x/g)).toHaveLength(1);
    expect(JSON.parse(nerviz("audit", "--json")).runs.at(-1).tokens.output).toBeGreaterThanOrEqual(
      50 * (script.length - 2),
    );
  },
);

test("Copilot is guarded through Claude Code's entries where it is not named", async (context) => {
  const agent = copilot("claude-sonnet-4.5");
  const { sandbox, present } = projectFor(context, agent, undefined);
  const write = (path) => call("create", { path, file_text: "x\n" });
  const script = [
    write("docs/locked/a.md"),
    write("docs/broken.md"),
    "Done.",
    byCopilot.shell("rm docs/broken.md"),
    "Done now.",
  ];
  expect(await play(agent, sandbox, "Write", script, context.signal)).toContain("FAIL the manual");
  expect(present("docs/locked/a.md", "docs/broken.md")).toEqual([]);
});
