import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineMode } from "@nerviz/core";
import { scenario } from "@nerviz/testing";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { openClaudeTranscript as openTranscript } from "./transcript.js";

const folder = mkdtempSync(join(tmpdir(), "nerviz-transcript-"));
afterAll(() => rmSync(folder, { recursive: true }));
const file = join(folder, "session.jsonl");
const line = (row) => `${JSON.stringify(row)}\n`;
const user = (content, rest = {}) => line({ type: "user", message: { content }, ...rest });
const model = (message, rest = {}) => line({ type: "assistant", message, ...rest });

function read(text) {
  writeFileSync(file, text);
  return [...openTranscript(file).entries()];
}

test("a reply gives its tokens, its text and its calls, but not its thinking", () => {
  const usage = {
    input_tokens: 1,
    output_tokens: 2,
    cache_creation_input_tokens: 10,
    cache_creation: { ephemeral_5m_input_tokens: 0, ephemeral_1h_input_tokens: 4 },
  };
  const content = [
    { type: "thinking", thinking: "hm" },
    { type: "text", text: "I expect 3." },
    { type: "tool_use", id: "t1", name: "Bash", input: { command: "ls" } },
  ];
  expect(
    read(model({ id: "m1", model: "a", usage, content }, { timestamp: "1970-01-01T00:00:01Z" })),
  ).toMatchObject([
    {
      kind: "message",
      id: "m1",
      at: 1000,
      usage: { input: 1, cacheRead: 0, cacheWrite5m: 6, cacheWrite1h: 4 },
    },
    { kind: "text", text: "I expect 3." },
    { kind: "call", id: "t1", action: { kind: "shell", command: "ls" } },
  ]);
});

test.each([
  [user("go"), { kind: "prompt", text: "go" }],
  [`\ufeff${user("go").replace("\n", "\r\n")}`, { kind: "prompt", text: "go" }],
  [user("go").trim(), { kind: "prompt", text: "go" }],
  [
    user(
      "<command-message>a</command-message>\n<command-name>/a</command-name>\n<command-args>b</command-args>",
    ),
    { kind: "prompt", text: "/a b", skill: "a" },
  ],
  [user("The skill's body", { isMeta: true }), { kind: "other" }],
  [user("<command-name>/compact</command-name>"), { kind: "other" }],
  [user("<task-notification>done"), { kind: "other" }],
  [
    user([{ type: "tool_result", tool_use_id: "t", is_error: true, content: "no" }]),
    { kind: "result", failed: true },
  ],
  [
    model({ model: "<synthetic>", content: "400" }, { isApiErrorMessage: true }),
    { kind: "api-failure", text: "400" },
  ],
  [line({ type: "system", subtype: "compact_boundary" }), { kind: "compaction" }],
  [line({ type: "constructor", role: "user" }), { kind: "other" }],
  ['{"type":"user",\n', { kind: "other" }],
])("reads %s", (text, entry) => {
  expect(read(text)).toMatchObject([entry]);
});

test("a long row is read, and a huge one is passed over", () => {
  const entries = read(user("é".repeat(1e6)) + user("x".repeat(17 * 2 ** 20)) + user("last"));
  expect(entries.map(({ kind, text }) => text?.length ?? kind)).toEqual([1e6, "other", 4]);
});

test("wherever a write is cut, reading on gives each entry once", () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: "grapheme" })), fc.nat(), (words, cut) => {
      const texts = words.map((word) => `say ${word}`);
      const bytes = Buffer.from(texts.map((text) => user(text)).join(""));
      const first = read(bytes.subarray(0, cut % (bytes.length + 1)));
      appendFileSync(file, bytes.subarray(cut % (bytes.length + 1)));
      const all = [...first, ...openTranscript(file).entries(first.at(-1)?.next)];
      expect(all.flatMap(({ text }) => text ?? [])).toEqual(texts);
    }),
  );
});

test("any value in any field gives an entry and no error", () => {
  const any = fc.jsonValue({ maxDepth: 2 });
  const type = fc.constantFrom("text", "tool_use", "tool_result");
  const name = fc.constantFrom("Bash", "AskUserQuestion", "Skill");
  const block = fc.record({ type, name, text: any, input: any, content: any });
  const message = fc.record({ id: any, model: any, usage: any, content: fc.oneof(any, fc.array(block)) });
  const row = fc.record({
    type: fc.constantFrom("user", "assistant"),
    timestamp: any,
    message: fc.oneof(any, message),
  });
  fc.assert(fc.property(row, (each) => read(line(each)).length > 0));
});

const heard = [];
const listen = async (_, context) => {
  const transcript = await context.transcript();
  const texts = [...transcript.entries()].flatMap((entry) => (entry.kind === "text" ? entry.text : []));
  heard.push([texts, transcript.agents().length]);
};

test(
  "a hook gets the transcript of the thread that acts",
  scenario(
    { modes: [defineMode({ name: "ear", description: "Listens.", hooks: { beforeShell: listen } })] },
    async (session) => {
      await session.prompt("go");
      session.say("main");
      const agent = session.agent("helper");
      await agent.start();
      agent.say("agent");
      await agent.shell("ls").passes();
      await session.shell("ls").passes();
      expect(heard).toEqual([
        [["agent"], 0],
        [["main"], 1],
      ]);
    },
  ),
);
