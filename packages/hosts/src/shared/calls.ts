// Modes and configs name tools as Claude Code does, so every other host's call is put into that spelling.
import { digestOf, type Fields, lookUp } from "@nerviz/basics";
import type { EntryContent } from "@nerviz/core";
import type { Detail, ToolCall, ToolResult } from "@nerviz/core/engine";
import { actionOf } from "../claude-code/tools.js";
import { filesInPatch } from "./patch.js";

export type Spelled = readonly [tool: string, input: Fields];
export type Spellings = Readonly<Record<string, (input: Fields) => Spelled>>;

const SKILL_FILE = /(?:^|[\\/])skills[\\/]([^\\/]+)[\\/]SKILL\.md$/;

/** `server` finds the two parts in the name of an MCP server's tool. */
export function spelled(tool: string, input: Fields, spellings: Spellings, server?: RegExp): Spelled {
  return lookUp(spellings, tool)?.(input) ?? [server ? tool.replace(server, "mcp__$1__$2") : tool, input];
}

export function patch(text: unknown): Spelled {
  return [/^\s*\*\*\* (Update|Delete) File:/m.test(String(text)) ? "Edit" : "Write", { patch: text }];
}

export function callOf(id: string, [tool, input]: Spelled): ToolCall {
  const isPatch = typeof input.patch === "string" && (tool === "Edit" || tool === "Write");
  const action = isPatch
    ? ({ kind: "patch", files: filesInPatch(String(input.patch)) } as const)
    : actionOf(tool, input);
  return { id, tool, input, action };
}

export function callEntry(id: unknown, spelling: Spelled): EntryContent {
  return { kind: "call", ...callOf(String(id), spelling) };
}

/** For a host whose calls have no id: the same before and after a call. */
export function madeUpId([tool, input]: Spelled, agentId = ""): string {
  const { command, file_path, patch, pattern, skill, subagent_type, prompt } = input;
  return digestOf(
    JSON.stringify([agentId, tool, command, file_path, patch, pattern, skill, subagent_type, prompt]),
  );
}

/** The event before a call or, given how it ended, the one after. */
export function around(call: ToolCall, ended: Partial<ToolResult> | false): Detail {
  if (!ended) return { kind: "beforeTool", call };
  const result = {
    failed: false,
    error: undefined,
    milliseconds: undefined,
    forked: false,
    agentId: undefined,
    ...ended,
  };
  return { kind: "afterTool", call, result };
}

/** Where there is no tool for skills, the model takes one up by reading its file. */
export function skillRead(file: string | undefined, { id }: ToolCall): ToolCall[] {
  const skill = SKILL_FILE.exec(file ?? "")?.[1];
  return skill === undefined ? [] : [callOf(`${id} skill`, ["Skill", { skill }])];
}

export function stopOf(kind: "stop" | "agentStop", answer: unknown, wasHeld: unknown): Detail {
  return { kind, answer: typeof answer === "string" ? answer : "", wasHeld: wasHeld === true, running: [] };
}

export function promptOf(text: string, typed: readonly string[] = []): Detail[] {
  const skill = typed[0] ?? /^\s*\/([^\s/]+)(?:\s|$)/.exec(text)?.[1];
  return [
    { kind: "prompt", text, skill },
    ...typed.map((name): Detail => ({ kind: "skillTyped", skill: name })),
  ];
}

export function startOf(source: unknown): Detail {
  const reason = (["resume", "clear", "compact"] as const).find((each) => each === source);
  return { kind: "sessionStart", reason: reason ?? "startup" };
}
