// Every adapter, over the payloads that were recorded from its host. Cursor's are made up from its documents.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { summaryOf } from "@nerviz/core/engine";
import { currentPlatform } from "@nerviz/runtime";
import { describe, expect, onTestFinished, test } from "vitest";
import { storageOnDisk } from "../../runtime/src/state/storage.js";
import { replyWhenOff } from "../src/fallback.js";
import { senderOf } from "../src/index.js";
import { ABILITIES, SETUPS } from "../src/setup.js";
import { openTranscript } from "../src/transcripts.js";

const own = (path) => join(import.meta.dirname, path);

function placeFor(id) {
  const folder = mkdtempSync(join(tmpdir(), "nerviz-host-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return {
    root: "/home/dev/app",
    plan: { hosts: [id], modes: [] },
    platform: currentPlatform(),
    storage: storageOnDisk(folder),
  };
}

async function receive(id, name, sent) {
  const place = placeFor(id);
  const { host, payload } = await senderOf(sent, ["--host", id, name.split(".")[0]], place.plan);
  return host.receive(payload, place);
}

function lineOf({ kind, call, result, skill, agent, cwd }) {
  const parts = [
    kind,
    call && summaryOf(call).split("\n")[0],
    call?.action?.kind,
    result?.failed && "failed",
    skill,
  ];
  return [...parts, agent && `by ${agent.type}`, cwd !== "/home/dev/app" && `in ${cwd}`]
    .filter(Boolean)
    .join(" | ");
}

describe.for(SETUPS.slice(1))("$name", ({ id, standIn }) => {
  const samples = readFileSync(own(`payloads/${id}.jsonl`), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

  test("reads each payload", async () => {
    const lines = [];
    for (const { name, payload } of samples) {
      const { events, reply } = await receive(id, name, payload);
      lines.push(
        `${name}: ${events.map(lineOf).join(" + ") || (standIn.hear(reply({})).block ?? "nothing")}`,
      );
    }
    await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot(own(`payloads/${id}.txt`));
  });

  test("can refuse every call and hold every stop, and says nothing of what passes", async () => {
    for (const { name, payload } of samples) {
      const { events, reply } = await receive(id, name, payload);
      if (!["beforeTool", "stop", "agentStop"].includes(events.at(-1)?.kind)) continue;
      expect(Object.values(standIn.hear(reply({}))).filter(Boolean), name).toEqual([]);
      expect(standIn.hear(reply({ block: "No." })).block, name).toBe("No.");
    }
  });

  test("with Nerviz off, no command runs but the install, and no stop is held", () => {
    const blockOf = (fields) => {
      const payload = standIn.say({
        session_id: "s",
        hook_event_name: "PreToolUse",
        tool_name: "Bash",
        ...fields,
      });
      return standIn.hear(replyWhenOff(JSON.stringify(payload), "It is gone.", ["--host", id])).block;
    };
    expect(blockOf({ tool_input: { command: "touch a" } })).toContain("It is gone.");
    expect(blockOf({ tool_name: "Write", tool_input: { file_path: "a", content: "" } })).toContain(
      "It is gone.",
    );
    expect(blockOf({ tool_input: { command: "npm ci" } })).toBeUndefined();
    expect(blockOf({ hook_event_name: "Stop" })).toBeUndefined();
  });
});

test.for([
  ["2026/12/26/rollout-2026-12-26T21-09-41-main.jsonl", { input: 100, cacheRead: 300, output: 50 }, "Agent"],
  ["events.jsonl", { input: 100, cacheRead: 300, output: 50 }, "Read"],
  ["chats/session-1.jsonl", { input: 20, cacheRead: 100, output: 10 }, "Write"],
])("%s gives its prompt, calls, tokens and agent", async ([file, usage, tool]) => {
  const transcript = await openTranscript(own(`transcripts/${file}`));
  const first = (kind, of = transcript) => [...of.entries()].find((entry) => entry.kind === kind);
  expect(first("prompt").text).not.toBe("");
  expect(first("message").usage).toMatchObject(usage);
  expect(first("call").tool).toBe(tool);
  expect(transcript.agents().map((agent) => first("message", agent).usage)).toMatchObject([usage]);
});

test("Cursor's call through Claude Code's entry is judged only where Cursor has no entry of its own", async () => {
  const sent = { cursor_version: "3", conversation_id: "c", hook_event_name: "preToolUse" };
  expect((await senderOf(sent, [], { hosts: ["claude-code"] })).payload).toEqual(sent);
  expect((await senderOf(sent, [], { hosts: ["cursor"] })).payload).toEqual({});
});

test("a nested agent of Copilot belongs to the session, which its calls do not name", async () => {
  const place = placeFor("copilot");
  const { host } = await senderOf({}, ["--host", "copilot"], place.plan);
  const agent = { agent_id: "inner", agent_type: "explore", parent_agent_id: "outer" };
  await host.receive(
    { ...agent, hook_event_name: "SubagentStart", transcriptPath: "/state/main/events.jsonl" },
    place,
  );
  const { events } = await host.receive(
    { ...agent, hook_event_name: "PreToolUse", session_id: "inner" },
    place,
  );
  expect(events.at(-1)).toMatchObject({ session: "main", agent: { id: "inner" } });
});

test("Copilot, where it is not named, says so at the first stop", async () => {
  const place = placeFor("claude-code");
  const { host } = await senderOf({}, ["--host", "copilot"], place.plan);
  const send = async (hook_event_name) =>
    (await host.receive({ session_id: "s", hook_event_name, prompt: "Go." }, place)).reply({});
  await send("UserPromptSubmit");
  expect((await send("Stop")).stderr).toContain('`hosts: ["claude-code", "copilot"]`');
});

test("the manual's table is what the adapters say", () => {
  const rows = ABILITIES.map(({ flag, title, instead }) => [
    title,
    ...SETUPS.map(({ can }) => (can[flag] ? "Yes" : "No")),
    instead,
  ]);
  const head = ["", ...SETUPS.map(({ name }) => name), "Where it does not"];
  const table = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
  expect(readFileSync(own("../../../docs/hosts.md"), "utf8")).toContain(table);
});
