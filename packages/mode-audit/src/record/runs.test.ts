import { appendFileSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { audited, pause, spend } from "../../test/audited.js";

const outputs = (items) => items.map(({ name, tokens }) => [name, tokens.output]);
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
const details = async (commands) => (await commands.run("audit show")).json;

test(
  "a run lasts from its skill to the next human prompt, and a plain turn is none",
  audited(async (session, runs) => {
    await session.prompt("hello");
    await spend(session, 1000);
    await session.stop();
    await session.prompt("/design refunds");
    await spend(session, 1);
    await session.stop();
    await session.prompt("<task-notification>done");
    await spend(session, 2);
    await session.prompt("thanks");
    await spend(session, 1000);
    await session.send("UserPromptSubmit", { prompt: "/tmp is full", prompt_id: "other" });
    await session.stop().passes();
    expect(await runs()).toMatchObject([
      { name: "design", state: "closed", origin: "user", tokens: { output: 3 } },
    ]);
  }),
);

test(
  "a typed skill opens one run when the client confirms it before it sends the prompt",
  audited(async (session, runs, commands) => {
    await session.send("UserPromptExpansion", { command_name: "forky", prompt_id: "1" });
    await session.send("UserPromptSubmit", { prompt: "/forky now", prompt_id: "1" });
    expect(await runs()).toMatchObject([{ name: "forky", state: "open", nodes: [] }]);
    expect((await details(commands)).prompt).toBe("/forky now");
  }),
);

test(
  "nested calls make a tree, whose nodes and root add up to the run",
  audited(async (session, runs) => {
    await session.prompt("/feature");
    await spend(session, 1);
    await session.skill("design");
    await spend(session, 2);
    const developer = session.agent("developer");
    await developer.start();
    await developer.skill("lint");
    await spend(developer, 4, { model: "small" });
    const reviewer = developer.agent("reviewer");
    await reviewer.start();
    await spend(reviewer, 8);
    await session.stop().passes();
    const [run] = await runs();
    expect(run.nodes.map(({ name, parent, tokens }) => [name, parent, tokens.output])).toEqual([
      ["design", 0, 2],
      ["developer", 1, 4],
      ["lint", 2, 0],
      ["reviewer", 2, 8],
    ]);
    expect([run.root.tokens.output, run.tokens.output, run.costUsd]).toEqual([1, 15, 0.000185]);
  }),
);

test(
  "after a forked skill, the main thread spends for its caller again",
  audited(async (session, runs) => {
    await session.prompt("/feature");
    const call = { tool_name: "Skill", tool_input: { skill: "forky" }, tool_use_id: "t1" };
    await session.send("PreToolUse", call);
    await session.send("SubagentStart", { agent_id: "a1", agent_type: "general-purpose" });
    await session.send("PostToolUse", { ...call, tool_response: { status: "forked", agentId: "a1" } });
    await spend(session, 5);
    expect(await runs()).toMatchObject([
      { root: { tokens: { output: 5 } }, nodes: [{ name: "forky" }, { name: "general-purpose", parent: 1 }] },
    ]);
  }),
);

test(
  "a run that the model opens counts from the prompt, and does not charge its agent for the main thread",
  audited(async (session, runs, commands) => {
    await session.prompt("review this");
    await spend(session, 1);
    const reviewer = session.agent("reviewer");
    await reviewer.start();
    await spend(reviewer, 2);
    expect(await runs()).toMatchObject([
      { name: "reviewer", origin: "model", tokens: { output: 3 }, nodes: [] },
    ]);
    const { totals } = (await commands.run("audit", { flags: { json: true } })).json;
    expect(totals.agents).toMatchObject([
      { name: "reviewer", tokens: 2 },
      { name: "(main thread)", tokens: 1 },
    ]);
  }),
);

test(
  "an agent is counted when the mode saw no prompt before it",
  audited(async (session, runs) => {
    const worker = session.agent("worker");
    await worker.start();
    await spend(worker, 2);
    expect(outputs(await runs())).toEqual([["worker", 2]]);
  }),
);

test(
  "a background agent spends for the run that started it, however many follow",
  audited(async (session, runs) => {
    await session.prompt("/first");
    const worker = session.agent("worker");
    await worker.start();
    for (const name of ["/a", "/b", "/c"]) await session.prompt(name);
    await spend(worker, 7);
    await worker.stop();
    await session.stop();
    expect(outputs(await runs())).toEqual([
      ["first", 7],
      ["a", 0],
      ["b", 0],
      ["c", 0],
    ]);
  }),
);

test(
  "a sticky phase keeps its run open, and waiting for the user is not work",
  audited(async (session, runs) => {
    await session.prompt("/interview");
    await session.ask("Which?", () => pause(150).then(() => "A"));
    await session.stop();
    await pause(150);
    await session.prompt("the second");
    await spend(session, 3);
    await session.prompt("/design");
    const [run, next] = await runs();
    expect([run.state, run.tokens.output, next.name]).toEqual(["closed", 3, "design"]);
    expect(run.waitMs).toBeGreaterThanOrEqual(290);
    expect(run.activeMs + run.waitMs).toBe(Date.parse(run.end) - Date.parse(run.start));
  }),
);

test(
  "what `skip` names opens no run, but is a node of another",
  audited(
    async (session, runs) => {
      await session.prompt("/publish");
      await session.agent("deployer").start();
      await session.prompt("/kit:scratch");
      await session.prompt("/design");
      await session.skill("publish");
      expect(await runs()).toMatchObject([{ name: "design", nodes: [{ name: "publish" }] }]);
    },
    { skip: ["ops", "scratch"] },
  ),
);

test(
  "a run lists what happened in it, each thing once",
  audited(async (session, _, commands) => {
    await session.prompt("/feature");
    await session.write("src/a.ts");
    await session.write("locked.ts").blocks();
    await session.tool("mcp__db__query", {}).warns();
    await session.shell("npm test", () => Promise.reject("Exit code 1"));
    await session.tool("WebFetch", {}, () => Promise.reject("404"));
    await session.shell("node gen.js", () => session.put({ "made.txt": "x" }));
    await session.shell("git add src && git commit -m Add", () =>
      session.git("commit", "--allow-empty", "-m", "Add"),
    );
    await session.shell("git commit -m Nothing");
    await session.ask("Which?", () => "A");
    await session.send("PermissionRequest", { tool_name: "AskUserQuestion" });
    await session.send("PermissionRequest", { tool_name: "Bash" });
    await session.send("PreCompact", { trigger: "auto" });
    await session.stop("red").blocks();
    await session.stop().passes();
    await session.send("StopFailure", { error: "rate_limit" });
    const { events, files } = await details(commands);
    expect(events.map(({ kind, text }) => `${kind}: ${text}`)).toEqual([
      "refusal: locked.ts is locked. [no-locked]",
      "warning: That is the live database.",
      "failure: Exit code 1",
      "failure: 404",
      "commit: Add",
      "question: Which?",
      "answer: Which? → A",
      "permission-request: Bash",
      "compaction: auto",
      "gate-held: The tests are red.",
      "gate-passed: judge",
      "api-failure: rate_limit",
    ]);
    expect(events[0]).toMatchObject({ mode: "judge", subject: "Write locked.ts" });
    expect(files).toEqual(["src/a.ts", "made.txt"]);
  }),
);

test(
  "calls that pass append one fact at most, and those that write nothing none",
  audited(async (session) => {
    await session.prompt("/feature");
    const [, file] = filesIn(join(session.root, ".nerviz/modes/audit")).sort();
    const before = readFileSync(file, "utf8").length;
    await session.shell("grep -r secret . > /dev/null");
    await session.shell("touch a b c");
    const added = readFileSync(file, "utf8").slice(before);
    expect(JSON.parse(added)).toMatchObject({ type: "files", paths: ["a", "b", "c"] });
  }),
);

test(
  "rework is the reply after a refusal, and all that a held stop costs",
  audited(async (session, runs) => {
    await session.prompt("/feature");
    await spend(session, 1);
    await session.write("locked.ts");
    await spend(session, 2);
    await spend(session, 4);
    await session.stop("red");
    await spend(session, 8);
    await spend(session, 16);
    await session.stop();
    await spend(session, 32);
    expect((await runs())[0].rework.tokens.output).toBe(26);
  }),
);

test(
  "no secret reaches the disk, and ordinary words do",
  audited(async (session) => {
    await session.prompt("/feature the token bucket at postgres://app:s3cr3tPass@db/app");
    await session.shell('curl -H "Authorization: Bearer abc123def456ghi789" x', () =>
      Promise.reject('{"password": "hunter2hunter2"}'),
    );
    await session.tool("WebFetch", {}, () => Promise.reject("password=hunter2hunter2"));
    await session.ask("Is it password=hunter2hunter2?", () => "No, password=s3cr3tPass");
    await session.stop();
    const stored = ["trail", ".nerviz"].flatMap((name) => filesIn(join(session.root, name)));
    const text = stored.map((file) => readFileSync(file, "utf8")).join();
    expect(text).not.toMatch(/s3cr3tPass|abc123def456|hunter2/);
    expect(text).toContain("the token bucket");
  }),
);

test(
  "a killed client's run is listed once, with all its tokens, and is closed after a week",
  audited(async (session, runs) => {
    await session.prompt("/feature");
    await spend(session, 5);
    const folder = join(session.root, ".nerviz/modes/audit");
    const [state, facts] = filesIn(folder).sort();
    appendFileSync(facts, '{"version":1,"ty');
    expect(await runs()).toMatchObject([{ state: "open", tokens: { output: 5 } }]);
    writeFileSync(state, "{");
    expect(await runs()).toMatchObject([{ state: "open", tokens: { output: 5 } }]);
    utimesSync(facts, 1, 1);
    expect(await runs()).toMatchObject([{ state: "closed", tokens: { output: 5 } }]);
    expect(filesIn(folder)).toEqual([]);
  }),
);

test(
  "lost state is rebuilt for every run of the session",
  audited(async (session, runs) => {
    for (const name of ["/a", "/b", "/c"]) {
      await session.prompt(name);
      await spend(session, 5);
    }
    rmSync(filesIn(join(session.root, ".nerviz/modes/audit")).sort()[0]);
    expect(outputs(await runs())).toEqual([
      ["a", 5],
      ["b", 5],
      ["c", 5],
    ]);
  }),
);

test(
  "a stop writes the report, and hooks that run at once lose nothing",
  audited(async (session) => {
    await session.prompt("/feature");
    const agents = Array.from({ length: 8 }, () => session.agent("worker"));
    await Promise.all(agents.map((agent) => agent.start()));
    for (const agent of agents) await spend(agent, 1000);
    await Promise.all([session.stop(), session.stop(), ...agents.map((agent) => agent.stop())]);
    const [report] = filesIn(join(session.root, "trail")).filter((file) => file.endsWith(".md"));
    expect(readFileSync(report, "utf8")).toContain("Cost: $0.12 for 8,000 tokens");
  }),
);
