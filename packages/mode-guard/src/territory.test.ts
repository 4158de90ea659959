import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scenario } from "@nerviz/testing";
import { expect, test } from "vitest";
import guard from "./index.js";

const classes = {
  design: {
    skills: ["design", "model"],
    writeAllow: ["docs/UC-*/**", "docs/BACKLOG.md"],
    cannotCall: "build",
  },
  build: {
    skills: ["docker", "ci"],
    agents: "installer",
    writeAllow: [],
    overrides: { docker: { writeAllow: "compose.yaml" }, ci: { writeAllow: ".github/**" } },
  },
  free: { skills: "anything" },
  executor: { agents: "developer", writeAllow: ["src/**", "!src/generated/**"] },
  verifier: { agents: "reviewer", writeAllow: [] },
};
const project = { modes: [guard], classes, files: { "src/a.ts": "1" } };
const withoutCode = ({ reason }) => reason.replace(/\w{8}$/, "<code>");

test(
  "a refusal says who, what, which rule and what to do instead",
  scenario(project, async (session) => {
    await session.prompt("/design refunds");
    expect(withoutCode(await session.write("compose.yaml").blocks())).toMatchInlineSnapshot(`
      "\`design\` is class \`design\`: compose.yaml is outside its territory. [territory]
      writeAllow: docs/UC-*/**, docs/BACKLOG.md
      The same write through the shell is refused too. Note the need in your answer, or ask the user to widen classes.design.writeAllow.
      The user can let this one call through: npx nerviz allow <code>"
    `);
    expect(withoutCode(await session.skill("docker").blocks())).toMatchInlineSnapshot(`
      "\`design\` is class \`design\`: it cannot call \`docker\`, which is class \`build\`. [cannot-call]
      Note the need in your answer. The user can type /docker in a prompt of its own, or change classes.design.cannotCall.
      The user can let this one call through: npx nerviz allow <code>"
    `);
  }),
);

test(
  "every file tool is held, and an allowed write is silent",
  scenario(project, async (session) => {
    await session.prompt("/design");
    await session.edit("src/a.ts", "1", "2").blocks("src/a.ts");
    await session.tool("NotebookEdit", { notebook_path: join(session.root, "n.ipynb") }).blocks("n.ipynb");
    expect(await session.write("docs/UC-1/a.md")).toEqual({
      verdict: "pass",
      reason: "",
      note: "",
      warning: "",
    });
    await session.read("src/a.ts").passes();
  }),
);

test(
  "an override is named as the setting to widen, and skills of one class add up",
  scenario(project, async (session) => {
    await session.prompt("/ci");
    await session.write("compose.yaml").blocks("classes.build.overrides.ci.writeAllow");
    await session.skill("docker").notes(".github/**; compose.yaml");
    await session.write("compose.yaml").passes();
    await session.write(".github/ci.yml").passes();
    await session.write("src/a.ts").blocks("`ci` and `docker` are class `build`");
  }),
);

test(
  "cannotCall holds through a detour, for agents and forks too, until the phase ends",
  scenario(
    { ...project, files: { ".claude/skills/setup/SKILL.md": "---\ncontext: fork\nagent: installer\n---\n" } },
    async (session) => {
      await session.prompt("/design");
      await session.skill("anything").passes();
      await session.write("src/b.ts").passes();
      await session.skill("/docker").blocks("`design`");
      await session.agent("Installer").start().blocks("ask for that agent");
      await session.skill("setup").blocks("installer");
      await session.prompt("now docker");
      await session.skill("docker").passes();
    },
  ),
);

test(
  "an actor is told its limits when it starts and after a compaction, and only then",
  scenario(project, async (session) => {
    expect((await session.prompt("hello")).note).toBe("");
    expect((await session.skill("unlisted")).note).toBe("");
    expect((await session.skill("design")).note).toMatchInlineSnapshot(
      `"Nerviz: \`design\` is class \`design\`. While that holds, write only to docs/UC-*/**, docs/BACKLOG.md, or to a temp folder. Start no skill or agent of class \`build\`."`,
    );
    expect((await session.skill("unlisted")).note).toBe("");
    await session.send("SessionStart", { source: "compact" }).notes("docs/UC-*/**");
    expect((await session.send("SessionStart", { source: "resume" })).note).toBe("");
    expect((await session.agent("reviewer").start()).note).toMatchInlineSnapshot(
      `"Nerviz: \`reviewer\` is class \`verifier\`. While that holds, write no file, except in a temp folder."`,
    );
    await session.agent("general-purpose").start().notes("docs/BACKLOG.md");
    await session.prompt("/docker").notes("compose.yaml");
    await session.skill("anything").notes("have ended");
  }),
);

test.skipIf(process.platform === "win32")(
  "a symlink is judged by where it leads, even to a file that is not there yet",
  scenario(project, async (session) => {
    mkdirSync(join(session.root, "docs/UC-1"), { recursive: true });
    symlinkSync("../../src", join(session.root, "docs/UC-1/folder"));
    symlinkSync("../../src/new.ts", join(session.root, "docs/UC-1/dangling"));
    symlinkSync("loop", join(session.root, "loop"));
    symlinkSync("docs/UC-1", join(session.root, "shortcut"));
    await session.prompt("/design");
    await session.write("docs/UC-1/folder/deep/b.ts").blocks("src/deep/b.ts");
    await session.write("docs/UC-1/dangling").blocks("src/new.ts");
    await session.write(`${session.root}/docs/UC-1/folder/../b.ts`).blocks(": b.ts");
    await session.write("loop").blocks("loop");
    await session.write("shortcut/a.md").passes();
  }),
);

test(
  "a worktree has the project's territories, wherever it lies",
  scenario(project, async (session) => {
    const developer = session.agent("developer");
    await developer.start();
    for (const folder of [".claude/worktrees/a", "../beside"]) {
      execFileSync("git", ["worktree", "add", "--quiet", folder], { cwd: session.root });
      await developer.write(`${folder}/src/b.ts`).passes();
      await developer.write(`${folder}/README.md`).blocks(": README.md");
    }
  }),
);

test(
  "outside the project, only temp folders, devices, plans and memory are writable",
  scenario(project, async (session) => {
    await session.prompt("/design");
    const scratch = [
      join(tmpdir(), "a"),
      "/dev/null",
      "../home/.claude/plans/a.md",
      ".claude/agent-memory/x/a.md",
    ];
    for (const path of [...scratch, "../home/.claude/projects/p/memory/a.md"])
      await session.write(path).passes();
    for (const path of ["/opt/docs/BACKLOG.md", "../home/.bashrc", "../home/.claude/settings.json"]) {
      await session.write(path).blocks("outside its territory");
    }
  }),
);
