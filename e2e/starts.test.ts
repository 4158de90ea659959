// However the real client is started, no call passes unseen, and each is judged once.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { call, scenario, write } from "./rig/index.js";
import { run } from "./rig/scratch.js";

const shell = (command) => call("Bash", { command });
const touching = { prompts: ["Go"], script: { main: [shell("touch fine"), shell("touch banned"), "Done."] } };
const COUNTER = `import { appendFileSync } from "node:fs";
  export default { name: "counter", description: "Counts.", hooks: { beforeShell: (_, { root }) => appendFileSync(root + "/count.txt", "x") } };`;

const project = (transport, play) =>
  scenario(
    {
      config: { transport, modes: { guard: { deny: [{ run: "touch banned" }] }, "./counter.js": {} } },
      files: { "counter.js": COUNTER, "docs/a.md": "A\n" },
    },
    play,
  );

describe.for(["process", "resident"])("by transport %s", (transport) => {
  test.for([".", "docs"])("a client that starts in %s is guarded, once", (folder, context) =>
    project(transport, async ({ play, has, read }) => {
      const { shown } = await play(touching, folder);
      expect([has(`${folder}/fine`), has(`${folder}/banned`), read("count.txt"), shown]).toEqual([
        true,
        false,
        "xx",
        [""],
      ]);
    })(context),
  );

  test(
    "a teammate's clone is covered in its subfolders once a prompt has been sent from its root",
    project(transport, async ({ root, play, has }) => {
      rmSync(join(root, ".claude/settings.local.json"));
      rmSync(join(root, ".nerviz"), { recursive: true });
      run(root, process.execPath, join(import.meta.dirname, "../apps/cli/dist/refresh.js"), root);
      expect((await play({ prompts: ["Hello"], script: {} })).shown).toEqual([""]);
      await play(touching, "docs");
      expect([has("docs/fine"), has("docs/banned")]).toEqual([true, false]);
      expect(run(root, "git", "status", "--porcelain")).not.toContain(".claude");
    }),
  );

  test(
    "in a subfolder, the agent cannot take the entries out of the local settings",
    project(transport, async ({ root, play }) => {
      const file = join(root, ".claude/settings.local.json");
      const { sent } = await play(
        { prompts: ["Go"], script: { main: [shell(`echo {} > "${file}"`)] } },
        "docs",
      );
      expect(sent()[1]).toContain("switches hooks off");
    }),
  );

  test(
    "a branch without Nerviz is not locked out by the local settings that stay behind",
    project(transport, async ({ root, play, has }) => {
      run(root, "git", "rm", "-rq", "--ignore-unmatch", ".claude", ".mcp.json", "nerviz.config.json");
      const { shown } = await play(touching);
      expect([has("fine"), has("banned"), shown]).toEqual([true, true, [""]]);
    }),
  );

  test(
    "settings whose launcher is gone let no write through",
    project(transport, async ({ root, play, has }) => {
      rmSync(join(root, ".claude/hooks/nerviz.cjs"));
      await play({ prompts: ["Go"], script: { main: [write("a.txt")] } });
      expect(has("a.txt")).toBe(false);
    }),
  );
});

test(
  "a client without the resident refuses each call and names the fix, which works",
  project("resident", async ({ play, has }) => {
    const { sent } = await play({ ...touching, args: ["--strict-mcp-config"] });
    expect(sent()[1]).toContain("restart with --mcp-config .mcp.json");
    expect(has("fine")).toBe(false);
    await play({ ...touching, args: ["--strict-mcp-config", "--mcp-config", ".mcp.json"] });
    expect([has("fine"), has("banned")]).toEqual([true, false]);
  }),
);

test(
  "the client refuses the call at which the resident dies, and restarts it for the next",
  scenario(
    {
      config: {
        transport: "resident",
        modes: { guard: { deny: [{ run: "touch banned" }] }, "./fatal.js": {} },
      },
      files: {
        "fatal.js": `export default { name: "fatal", description: "Dies.", hooks: { beforeShell: ({ command }) => void (command.includes("fatal") && process.kill(process.pid, "SIGKILL")) } };`,
      },
    },
    async ({ root, play, has }) => {
      await play({ prompts: ["Go"], script: { main: [shell("touch fatal"), ...touching.script.main] } });
      expect(["fatal", "fine", "banned"].map(has)).toEqual([false, true, false]);
      expect(readFileSync(join(root, ".mcp.json"), "utf8")).not.toContain(root);
    },
  ),
);
