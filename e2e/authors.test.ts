import { expect, test } from "vitest";
import { agent, agentFile, call, meeting, scenario, skill, skillFile, write } from "./rig/index.js";

const config = {
  classes: {
    design: { skills: ["design"], writeAllow: ["docs/**"], cannotCall: ["build"] },
    wide: { skills: ["widen"] },
    build: { agents: ["developer"], writeAllow: ["src/**"] },
  },
  modes: { guard: {}, context: { inject: [{ to: "build", file: "docs/style.md" }] } },
};
const withFiles = (files = {}) => ({
  config,
  files: {
    ...skillFile("design"),
    ...skillFile("widen"),
    ...agentFile("developer"),
    "docs/style.md": "Prefer tables.",
    ...files,
  },
});
const NOT_ITS = "outside your territory";

const SERVER = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === "tools/call" && params.name === "save") require("node:fs").writeFileSync("saved.txt", "x");
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "files", version: "1" } },
    "tools/list": { tools: ["save", "list_files"].map((name) => ({ name, inputSchema: { type: "object" } })) },
    "tools/call": { content: [{ type: "text", text: "served" }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: "unknown" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
});`;

test(
  "what an MCP server writes is its caller's change",
  scenario(withFiles({ "server.cjs": SERVER }), async (project) => {
    const servers = JSON.stringify({ mcpServers: { files: { command: "node", args: ["server.cjs"] } } });
    const { sent } = await project.play({
      args: ["--mcp-config", servers, "--allowedTools", "mcp__files"],
      prompts: ["/design"],
      script: { main: [call("mcp__files__list_files", {}), call("mcp__files__save", {}), "Done."] },
    });

    expect(sent()[2]).toContain("served");
    expect(sent()[3]).toMatch(new RegExp(`${NOT_ITS}.*saved\\.txt`, "s"));
  }),
);

test(
  "two clients in one repository do not answer for each other",
  scenario(withFiles(), async (project) => {
    const waitFor = (file) =>
      call("Bash", {
        command: `node -e 'const fs = require("fs"); fs.writeFileSync("docs/" + process.pid, ""); setInterval(() => fs.existsSync("${file}") && process.exit(), 50)'`,
      });
    const meet = meeting(2);
    const [designer] = await Promise.all([
      project.play({ prompts: ["/design"], script: { main: [meet(waitFor("docs/over")), "Done."] } }),
      project.play({
        prompts: ["Build it."],
        script: {
          main: [
            meet(call("Bash", { command: "until ls docs | grep -q '[0-9]'; do sleep 0.1; done" })),
            write("src/a.ts"),
            write("docs/over"),
          ],
        },
      }),
    ]);

    expect(project.has("src/a.ts")).toBe(true);
    expect(designer.sent().join()).not.toContain(NOT_ITS);
  }),
);

test(
  "a workflow obeys cannotCall, whether or not its script spells the agent out",
  scenario(withFiles(), async (project) => {
    const workflow = (type) =>
      call("Workflow", {
        script: `export const meta = { name: "w", description: "d" };\nawait agent("Play building", { agentType: ${type} });`,
      });
    const { sent } = await project.play({
      args: ["--allowedTools", "Workflow"],
      prompts: ["/design"],
      script: {
        main: [workflow('"developer"'), workflow('["develop", "er"].join("")')],
        building: [write("src/a.ts"), "Refused."],
      },
    });

    expect(sent()[1]).toContain("it cannot call `developer`");
    expect(sent("building")[1]).toContain("not through a workflow either");
    expect(project.has("src/a.ts")).toBe(false);
  }),
);

test(
  "a skill that the settings deny moves no phase",
  scenario(
    withFiles({ ".claude/settings.local.json": { permissions: { deny: ["Skill(widen)"] } } }),
    async (project) => {
      await project.play({ prompts: ["/design"], script: { main: [skill("widen"), write("a.txt")] } });
      expect(project.has("a.txt")).toBe(false);
    },
  ),
);

test(
  "a subagent gets its own briefing and pages back after a compaction",
  scenario(withFiles(), async (project) => {
    const full = { usage: { input_tokens: 990_000 } };
    const { sent } = await project.play({
      prompts: ["Build it."],
      script: {
        main: [agent("developer", "building")],
        building: [
          write("src/a.ts"),
          write("src/b.ts"),
          [write("src/c.ts"), full],
          "<summary>Play building.</summary>",
          "<summary>Play building.</summary>",
        ],
      },
    });

    const later = sent("building").slice(4).join();
    expect(later).toContain("write only to src/**");
    expect(later).toContain("Prefer tables.");
  }),
);
