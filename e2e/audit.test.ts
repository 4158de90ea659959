import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { agent, agentFile, call, meeting, read, scenario, skill, skillFile, write } from "./rig/index.js";
import { run } from "./rig/scratch.js";

const setup = {
  config: {
    classes: { build: { agents: ["developer"], writeAllow: ["src/**"] } },
    modes: { guard: {}, audit: {} },
  },
  files: {
    ...skillFile("feature"),
    ...skillFile("research", "Play forked.", "context: fork"),
    ...agentFile("developer"),
    ...agentFile("reviewer"),
    ...agentFile("watcher"),
  },
};

const audit = ({ root }, ...words) =>
  JSON.parse(run(root, process.execPath, resolve("apps/cli/bin/nerviz.js"), "audit", ...words, "--json"));

function transcriptIn(home) {
  const folder = join(home, ".claude/projects");
  const names = readdirSync(folder, { recursive: true });
  return join(
    folder,
    names.find((name) => name.endsWith(".jsonl") && !name.includes("subagents")),
  );
}

function clientTotals(transcript) {
  const rows = readFileSync(transcript, "utf8").trim().split("\n").map(JSON.parse);
  const { modelUsage, totalCostUSD } = rows.findLast(({ type }) => type === "cost-state");
  const sum = (key) => Object.values(modelUsage).reduce((total, usage) => total + usage[key], 0);
  const [input, output] = [sum("inputTokens"), sum("outputTokens")];
  return {
    tokens: {
      input,
      output,
      cacheRead: sum("cacheReadInputTokens"),
      cacheWrite: sum("cacheCreationInputTokens"),
    },
    costUsd: expect.closeTo(totalCostUSD, 8),
    models: expect.toSatisfy(
      (models) => String(models.toSorted()) === String(Object.keys(modelUsage).sort()),
    ),
  };
}

function ccusageTokens(home) {
  const args = [
    resolve("e2e/client/node_modules/ccusage/src/cli.js"),
    "claude",
    "daily",
    "--offline",
    "--json",
  ];
  const { totals } = JSON.parse(execFileSync(process.execPath, args, { cwd: home, env: { HOME: home } }));
  const { inputTokens, outputTokens, cacheReadTokens, cacheCreationTokens } = totals;
  return {
    input: inputTokens,
    output: outputTokens,
    cacheRead: cacheReadTokens,
    cacheWrite: cacheCreationTokens,
  };
}

test(
  "with nested, forked and background agents, the totals equal the client's own and ccusage's",
  scenario(setup, async (project) => {
    const meet = meeting(2);
    await project.play({
      prompts: ["/feature refunds"],
      script: {
        main: [
          agent("watcher", "watching", { run_in_background: true, model: "haiku" }),
          skill("research"),
          ["Now the work.", agent("developer", "building", { model: "sonnet" })],
          meet("Waiting."),
        ],
        watching: [read("missing.txt"), meet(call("Bash", { command: "sleep 1" })), "Watched."],
        forked: ["Researched."],
        building: [
          write("README.md"),
          write("src/a.ts"),
          agent("reviewer", "reviewing", { model: "fable" }),
          "Built.",
        ],
        reviewing: [call("Bash", { command: "exit 3" }), "Reviewed."],
      },
    });

    const home = join(project.root, "../home");
    const transcript = transcriptIn(home);
    const { runs } = audit(project);
    expect(runs).toMatchObject([{ name: "feature", state: "closed", ...clientTotals(transcript) }]);
    expect(runs[0].tokens).toEqual(ccusageTokens(home));
    const names = ["feature", ...runs[0].nodes.map(({ name }) => name)];
    const tree = runs[0].nodes.map(({ name, parent }) => `${names[parent]} > ${name}`);
    expect(tree.sort()).toEqual([
      "developer > reviewer",
      "feature > developer",
      "feature > research",
      "feature > watcher",
      "research > general-purpose",
    ]);
    expect(audit(project, "show")).toMatchObject({ files: ["src/a.ts"], counts: { refusal: 1, failure: 2 } });

    project.put({ "nerviz.config.json": { modes: { audit: { dir: "elsewhere" } } } });
    run(project.root, process.execPath, resolve("apps/cli/bin/nerviz.js"), "audit", "genesis", transcript);
    expect(audit(project).runs).toMatchObject([{ name: "genesis", ...clientTotals(transcript) }]);
  }),
);

test(
  "a compaction is listed, and its request is counted",
  scenario(setup, async (project) => {
    await project.play({
      prompts: ["/feature refunds", "/compact"],
      script: { main: [write("a.md"), "Done."] },
    });

    const totals = clientTotals(transcriptIn(join(project.root, "../home")));
    expect(totals.tokens.output).toBeGreaterThan(ccusageTokens(join(project.root, "../home")).output);
    expect(audit(project).runs).toMatchObject([{ counts: { compaction: 1 }, ...totals }]);
  }),
);

test(
  "with a workflow, the advisor, fast mode, a region, a search and a long prompt, the totals equal the client's",
  scenario(setup, async (project) => {
    const advice = {
      type: "advisor_message",
      model: "claude-opus-4-6",
      input_tokens: 9000,
      output_tokens: 700,
    };
    const script = `export const meta = { name: "pair", description: "Two agents" };
await agent("Play building", { agentType: "developer" });
await agent("Play reading", { model: "haiku" });`;
    const { cost } = await project.play({
      args: ["--allowedTools", "Workflow"],
      prompts: ["/feature refunds"],
      script: {
        main: [
          [call("Workflow", { script }), { usage: { speed: "fast" } }],
          ["Started.", { usage: { iterations: [advice], inference_geo: "us", speed: "fast" } }],
        ],
        building: [[write("src/a.ts"), { usage: { server_tool_use: { web_search_requests: 2 } } }]],
        reading: [["Read.", { usage: { input_tokens: 120_000 } }]],
      },
    });

    const [run] = audit(project).runs;
    expect(run).toMatchObject(clientTotals(transcriptIn(join(project.root, "../home"))));
    expect(run.costUsd).toBeCloseTo(cost, 8);
    expect(run.nodes.map(({ name }) => name)).toEqual(["developer", "workflow-subagent"]);
  }),
);

test(
  "a run in `claude --worktree` outlives that worktree",
  scenario(setup, async (project) => {
    // A new worktree has no cache, and builds one with the install above it.
    symlinkSync(resolve("node_modules"), join(project.root, "../node_modules"));
    await project.play({
      args: ["--worktree", "side"],
      prompts: ["/feature refunds"],
      script: { main: [write("a.md"), "Done."] },
    });

    expect(readdirSync(join(project.root, ".claude/worktrees/side"))).toContain("a.md");
    run(project.root, "git", "worktree", "remove", "--force", "--force", ".claude/worktrees/side");
    expect(audit(project, "show")).toMatchObject({ name: "feature", files: ["a.md"] });
    expect(run(project.root, "git", "status", "--porcelain")).toBe("");
  }),
);
