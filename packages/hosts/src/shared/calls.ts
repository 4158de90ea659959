// Modes and configs name tools as Claude Code does, so every other host's call is put into that spelling.
import { digestOf, type Fields, lookUp, matchesWildcard } from "@nerviz/basics";
import type { EntryContent } from "@nerviz/core";
import { type Detail, PLAIN_RESULT, type Plan, type ToolCall, type ToolResult } from "@nerviz/core/engine";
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
  return ended
    ? { kind: "afterTool", call, result: { ...PLAIN_RESULT, ...ended } }
    : { kind: "beforeTool", call };
}

/** Where there is no tool for skills, the model takes one up by reading its file. */
export function skillRead(file: string | undefined, { id }: ToolCall): ToolCall[] {
  const skill = SKILL_FILE.exec(file ?? "")?.[1];
  return skill === undefined ? [] : [callOf(`${id} skill`, ["Skill", { skill }])];
}

/** A server's name may hold the sign that joins it to its tool's, so the tools that the config names tell where to split. */
export function withNamedServer(call: ToolCall, joiner: string, { modes }: Plan): ToolCall {
  if (!call.tool.startsWith("mcp__")) return call;
  const words = call.tool.slice("mcp__".length).replace("__", joiner).split(joiner);
  const splits = words
    .slice(1)
    .map((_, at) => `mcp__${words.slice(0, at + 1).join(joiner)}__${words.slice(at + 1).join(joiner)}`);
  const named = modes.flatMap(({ tools }) => tools);
  const fitOf = (tool: string): number => named.filter((pattern) => matchesWildcard(tool, pattern)).length;
  const [best = call.tool] = [call.tool, ...splits].sort((a, b) => fitOf(b) - fitOf(a));
  return callOf(call.id, [best, call.input]);
}
