// The transcript is the client's internal format, so no field is taken for granted.

import { type Fields, fieldsOf, isFields, textOf } from "@nerviz/basics";
import type { EntryContent, TokenUsage } from "@nerviz/core";
import { countOf } from "../shared/rows.js";
import { actionOf } from "./tools.js";

/** The client writes these as the user's rows, and only the text tells them apart. `command-name` leads a built-in command. */
const NOT_TYPED =
  /^\s*(<(task-notification|agent-message|command-name|local-command-\w+|bash-\w+)\b|\[Request interrupted|Stop hook feedback:)/;
/** The model of a reply that the client made up itself. */
const NO_MODEL = "<synthetic>";

const READERS: Readonly<Record<string, (row: Fields, message: Fields) => EntryContent[]>> = {
  assistant: fromModel,
  user: fromUser,
  compact_boundary: () => [{ kind: "compaction" }],
};

export const ROW_TYPES: readonly string[] = Object.keys(READERS);

export function contentsOf(row: Fields): EntryContent[] {
  const type = textOf(row.type === "system" ? row.subtype : row.type) ?? "";
  const read = Object.hasOwn(READERS, type) ? READERS[type] : undefined;
  return read?.(row, fieldsOf(row.message)) ?? [];
}

function fromModel(row: Fields, { id, model, usage, content }: Fields): EntryContent[] {
  if (row.isApiErrorMessage === true) return [{ kind: "api-failure", text: textIn(content) }];
  if (model === NO_MODEL) return [];
  const said = blocksOf(content).flatMap((block): EntryContent[] => {
    if (block.type === "text") return [{ kind: "text", text: textOf(block.text) ?? "" }];
    if (block.type !== "tool_use") return [];
    const [tool, input] = [textOf(block.name) ?? "", fieldsOf(block.input)];
    return [{ kind: "call", id: textOf(block.id) ?? "", tool, input, action: actionOf(tool, input) }];
  });
  if (typeof id !== "string" || !isFields(usage)) return said;
  // The advisor's tokens are billed, and are not among the reply's own.
  const advice = blocksOf(usage.iterations)
    .filter(({ type }) => type === "advisor_message")
    .map((part, index) => ({
      ...usageEntry(`${id} advice ${index}`, part.model, { inference_geo: usage.inference_geo, ...part }),
      isAdvice: true,
    }));
  return [...advice, usageEntry(id, model, usage), ...said];
}

export function usageEntry(id: string, model: unknown, usage: Fields): EntryContent & { kind: "message" } {
  const terms = [
    ...(usage.speed === "fast" ? ["fast"] : []),
    ...(usage.inference_geo === "us" ? ["us"] : []),
  ];
  const webSearches = countOf(fieldsOf(usage.server_tool_use).web_search_requests);
  const message = { kind: "message", id, model: textOf(model) || "unknown", usage: usageOf(usage) } as const;
  return { ...message, ...(terms.length > 0 && { terms }), ...(webSearches > 0 && { webSearches }) };
}

function fromUser(row: Fields, { content }: Fields): EntryContent[] {
  const results = blocksOf(content).filter(({ type }) => type === "tool_result");
  if (results.length > 0) {
    return results.map((result) => ({
      kind: "result",
      callId: textOf(result.tool_use_id) ?? "",
      failed: result.is_error === true,
      text: textIn(result.content),
    }));
  }
  const text = textIn(content);
  if (row.isMeta === true || row.isCompactSummary === true || text === "" || NOT_TYPED.test(text)) return [];
  const skill = text.startsWith("<command-message>")
    ? tagIn(text, "command-name")?.replace(/^\//, "")
    : undefined;
  const typed = skill === undefined ? text : `/${skill} ${tagIn(text, "command-args") ?? ""}`.trim();
  return [{ kind: "prompt", text: typed, skill }];
}

/** A cache write whose lifetime is not given has the default one. */
function usageOf(usage: Fields): TokenUsage {
  const written = fieldsOf(usage.cache_creation);
  const cacheWrite1h = countOf(written.ephemeral_1h_input_tokens);
  const rest = countOf(usage.cache_creation_input_tokens) - cacheWrite1h;
  return {
    input: countOf(usage.input_tokens),
    output: countOf(usage.output_tokens),
    cacheRead: countOf(usage.cache_read_input_tokens),
    cacheWrite5m: Math.max(rest, countOf(written.ephemeral_5m_input_tokens)),
    cacheWrite1h,
  };
}

function tagIn(text: string, tag: string): string | undefined {
  const [start, end] = [text.indexOf(`<${tag}>`), text.lastIndexOf(`</${tag}>`)];
  return start === -1 || end < start ? undefined : text.slice(start + tag.length + 2, end);
}

function textIn(content: unknown): string {
  return blocksOf(content)
    .flatMap(({ type, text }) => (type === "text" && textOf(text)) || [])
    .join("\n");
}

function blocksOf(content: unknown): Fields[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return Array.isArray(content) ? content.filter(isFields) : [];
}
