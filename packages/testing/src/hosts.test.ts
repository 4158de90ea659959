import { ask, block, defineMode, warn } from "@nerviz/core";
import { SETUPS } from "@nerviz/hosts/setup";
import guard from "@nerviz/mode-guard";
import { describe, expect, test } from "vitest";
import { scenario } from "./index.js";

const classes = {
  docs: { skills: "write-docs", writeAllow: "docs/**" },
  readers: { agents: "reviewer", writeAllow: [] },
};
const files = {
  ".agents/skills/write-docs/SKILL.md": "Write.",
  ".env": "API_TOKEN=made-up-4f9c2e71\n",
  ".gitignore": ".env",
};
const strict = defineMode({
  name: "strict",
  description: "Asks about a file, and holds every stop.",
  hooks: { beforeWrite: ({ path }) => path === "asked" && ask("Sure?"), stop: () => block("Not yet.") },
});

describe.for(SETUPS)("on $name", ({ id: host, can, settings }) => {
  const story = (title, play, modes = [guard]) =>
    test(title, () => scenario({ host, modes, classes, files }, play)());

  story("a typed skill keeps to its territory until the next prompt", async (session) => {
    await session.prompt("/write-docs now");
    await session.write("src/a.txt").blocks("docs/**");
    await session.write("docs/a.md").passes();
    await session.prompt("Thanks.");
    await session.write("src/a.txt").passes();
  });

  story("so does one that the model chose", async (session) => {
    await session.prompt("Go on.");
    await session.skill("write-docs");
    await session.shell("touch src/a.txt").blocks("docs/**");
  });

  story("a read-only agent writes nothing, and its caller still may", async (session) => {
    await session.prompt("Go on.");
    const reviewer = session.agent("reviewer");
    await reviewer.start();
    await reviewer.write("src/a.txt").blocks("readers");
    await session.write("src/b.txt").passes();
  });

  story("a secret is not read, and the registration is not changed", async (session) => {
    await session.read(".env").blocks(".env");
    expect((await session.shell(`rm ${settings}`)).reason).toContain("self-protection");
  });

  story(
    "an ask is never a yes",
    (session) =>
      can.ask ? session.write("asked").asks("Sure?") : session.write("asked").blocks("Sure?", "nerviz allow"),
    [strict],
  );

  if (host === "claude-code") return;
  story(
    "a gate lets go, though its reason comes back as a prompt",
    async (session) => {
      await session.prompt("Go on.");
      for (let held = 0; held < 3; held++)
        await session.prompt((await session.stop().blocks("Not yet.")).reason);
      expect((await session.stop()).verdict).toBe("pass");
    },
    [strict],
  );
});

const on = (host, play, modes = [guard]) => scenario({ host, modes, classes, files }, play);

test(
  "Gemini CLI activates a typed skill before it sends the prompt",
  on("gemini", async (session) => {
    await session.skill("write-docs");
    await session.prompt("the parser");
    await session.write("src/a.txt").blocks("docs/**");
    await session.skill("write-docs");
    await session.stop();
    await session.prompt("Thanks.");
    await session.write("src/a.txt").passes();
  }),
);

test(
  "Gemini CLI's paths are judged as it will rewrite them",
  on("gemini", async (session) => {
    for (const file_path of ["@.env", "%2Eenv"]) await session.tool("Read", { file_path }).blocks(".env");
    await session.tool("Read", { file_path: "100%.txt" }).passes();
  }),
);

test(
  "a warning waits for an event at which Copilot shows one, and is shown once",
  on(
    "copilot",
    async (session) => {
      await session.prompt("Go on.").passes();
      await session.stop().warns("Mind this.");
      await session.stop().passes();
    },
    [
      defineMode({
        name: "wary",
        description: "Warns.",
        hooks: { prompt: () => warn("Mind this."), stop: () => undefined },
      }),
    ],
  ),
);

test.for([
  ["copilot", "context7-resolve-library-id", "mcp__context7__*"],
  ["copilot", "my-db-drop", "mcp__my-db__*"],
  ["opencode", "my_db_drop_table", "mcp__my_db__drop_table"],
  ["gemini", "mcp_my_db_drop_table", "mcp__my_db__*"],
])("on %s, %s is a tool of the server that the config names", ([host, tool, banned]) =>
  scenario({ host, modes: [guard], options: { guard: { deny: [{ tool: banned }] } } }, async (session) => {
    await session.prompt("Go on.");
    await session.tool(tool, {}).blocks();
    await session.tool(tool.replace(/context7|my/, "other"), {}).passes();
  })(),
);
