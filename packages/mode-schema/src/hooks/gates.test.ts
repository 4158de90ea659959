import { chmodSync, renameSync } from "node:fs";
import { join } from "node:path";
import { scenario } from "@nerviz/testing";
import { expect, test } from "vitest";
import schema from "../index.js";

const SKILL = ".claude/skills/review/SKILL.md";
const LOCAL = ".claude/settings.local.json";
const skill = (lines = "") => `---\ndescription: Reviews\n${lines}\n---\nReview.\n`;
const turn = (files, play, options = {}) =>
  scenario(
    { modes: [schema], files, classes: { design: { skills: ["review"] } }, options: { schema: options } },
    async (session) => {
      await session.prompt("Go.");
      await play(session, (changed) => session.shell("node make.js", () => session.put(changed)).passes());
    },
  );

test(
  "a write or an edit is judged by the file that it would leave",
  turn({ [SKILL]: skill("model: opus") }, async (session) => {
    const { reason } = await session.edit(SKILL, "model: opus", "allowed_tools: Read").blocks();
    expect(reason).toContain(
      `${SKILL}:3: The client ignores \`allowed_tools\`. [misspelled-key]\n  Write \`allowed-tools\`.`,
    );
    await session.edit(SKILL, "opus", "haiku").passes();
    await session.write(SKILL, skill("newer: 1")).warns("`newer`");
    await session.write("docs/agents/a.md", "---\nbroken").passes();
    await session.stop().passes();
  }),
);

test(
  "an old fault blocks no other work, wherever it moves, but a second of its kind does",
  turn(
    { [SKILL]: skill("allowed_tools: Read"), [LOCAL]: '{"hooks":{"Stop":[{"hooks":[{}]}]}}' },
    async (session) => {
      await session.edit(SKILL, "---\n", "---\nmodel: opus\n").passes();
      await session.edit(LOCAL, "[{}]", '[{"type":"command","command":"true"},{}]').passes();
      await session.edit(LOCAL, "{}", "{},{}").blocks("missing-key");
      await session.stop().passes();
    },
  ),
);

test(
  "a syntax error may be mended, although it hid a fault",
  turn({ [SKILL]: "---\nallowed_tools: Read\nReview.\n" }, async (session) => {
    await session.edit(SKILL, "Review.", "modle: opus\n---").blocks("modle");
    await session.edit(SKILL, "Review.", "---").passes();
  }),
);

test(
  "a new secret in the place of an old one is refused, and not shown",
  turn(
    { ".mcp.json": { mcpServers: { db: { command: "db", env: { DB_PASSWORD: "k8Fq2LmZ7vTx" } } } } },
    async (session) => {
      await session.edit(".mcp.json", '"command": "db"', '"command": "db2"').passes();
      const result = await session.edit(".mcp.json", "k8Fq", "z9Rw").blocks("DB_PASSWORD");
      expect(JSON.stringify(result)).not.toContain("2LmZ7vTx");
    },
  ),
);

test(
  "the stop holds what the shell broke, and not what the user did",
  turn({ [SKILL]: skill() }, async (session, script) => {
    session.put({ ".claude/agents/users.md": "No frontmatter." });
    await script({
      [SKILL]: skill("effort: lots"),
      ".claude/commands/a.md": Buffer.from("\uFEFFShip.", "utf16le"),
    });
    const { reason } = await session.stop().blocks(`${SKILL}:3`, "UTF-16");
    expect(reason).not.toContain("users.md");
    await script({ [SKILL]: skill(), ".claude/commands/a.md": "Ship." });
    await session.stop().passes();
  }),
);

test(
  "the stop sees settings that git ignores, where a command names them",
  turn({ ".gitignore": LOCAL }, async (session) => {
    await session.shell(`echo '{"model":7}' > ${LOCAL}`, () => session.put({ [LOCAL]: { model: 7 } }));
    await session.stop().blocks("`model`");
    await session.prompt("Leave it.");
    await session.shell(`sed -i s/7/8/ ${LOCAL}`, () => session.put({ [LOCAL]: { model: 8 } }));
    await session.stop().passes();
  }),
);

test(
  "a moved file takes its old faults along",
  turn({ [SKILL]: skill("effort: lots") }, async (session) => {
    const at = (name) => join(session.root, ".claude/skills", name);
    await session.shell("mv .claude/skills/review .claude/skills/audit", () =>
      renameSync(at("review"), at("audit")),
    );
    await session.stop().passes();
  }),
);

test(
  "a hook's script may come after its entry, but by the stop it must run",
  turn({}, async (session, script) => {
    const hooks = {
      Stop: [{ hooks: [{ type: "command", command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/a.sh' }] }],
    };
    await session.write(LOCAL, JSON.stringify({ hooks })).passes();
    await session.stop().blocks(".claude/hooks/a.sh, which does not exist");
    await script({ ".claude/hooks/a.sh": "#!/bin/sh\n" });
    if (process.platform !== "win32") await session.stop().blocks("not executable");
    chmodSync(join(session.root, ".claude/hooks/a.sh"), 0o755);
    await session.stop().passes();
  }),
);

test(
  "requireClass holds the stop for what the turn added, and for nothing older",
  turn(
    { ".claude/skills/old/SKILL.md": skill() },
    async (session) => {
      await session.edit(".claude/skills/old/SKILL.md", "Review.", "Look.").passes();
      await session.write(SKILL, skill()).passes();
      await session.stop().passes();
      await session.prompt("More.");
      await session.write(".claude/agents/a.md", skill("name: helper")).passes();
      await session.stop().blocks("`helper` is in no class");
    },
    { requireClass: true },
  ),
);

const plugin = {
  "p/.claude-plugin/plugin.json": { name: "p" },
  "p/hooks/a.ts": 'import "node:fs";\nexport function register() {}',
};

test(
  "a plugin's module is judged once hooks.json lists it",
  turn(
    plugin,
    async (session) => {
      await session.write("p/hooks/hooks.json", '{"modules":["./b.ts"]}').blocks("missing-module");
      await session.write("p/hooks/hooks.json", '{"modules":["./a.ts"]}').passes();
      await session.stop().blocks("p/hooks/a.ts:1", "node:fs");
      await session.edit("p/hooks/a.ts", "node:fs", "zod").blocks("zod");
      await session.write("p/hooks/unlisted.ts", 'import "zod";').passes();
    },
    { roots: "./p/" },
  ),
);

test(
  "a plugin outside the roots is judged at the stop, and its agents need no name",
  turn(plugin, async (session) => {
    await session.write("p/agents/plain.md", "Help.").passes();
    await session.write("p/agents/a.md", skill("max_turns: 3")).passes();
    expect((await session.stop().blocks("maxTurns")).reason).not.toContain("plain.md");
  }),
);

test(
  "a fault that a checkout brings is not the agent's, although it named the file",
  turn({ [SKILL]: skill() }, async (session) => {
    session.git("switch", "--create", "other");
    session.put({ [SKILL]: skill("effort: lots") });
    session.git("commit", "--all", "--message=Break it");
    session.git("switch", "-");
    await session.prompt("Look at the other branch.");
    await session.shell(`touch ${SKILL}`).passes();
    await session.shell("git switch other", () => session.git("switch", "other"));
    await session.stop().passes();
  }),
);

test(
  "without git, the stop judges the files that a command named",
  scenario({ modes: [schema], git: false, files: { [SKILL]: skill("context: x") } }, async (session) => {
    await session.prompt("Go.");
    await session.shell(`sed -i -f a.sed ${SKILL}`, () =>
      session.put({ [SKILL]: skill("context: x\neffort: lots") }),
    );
    expect((await session.stop().blocks("`effort`")).reason).not.toContain("`context`");
  }),
);
