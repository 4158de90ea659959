// OpenCode keeps its sessions in a database. So the plugin sends what was said and spent, and it is kept here.
import { join } from "node:path";
import { attempt, type Fields, fieldsOf, textOf } from "@nerviz/basics";
import { appendRecord } from "@nerviz/basics/records";
import type { EntryContent, Transcript } from "@nerviz/core";
import { maskSecrets } from "@nerviz/secrets";
import { countOf, messageEntry, rowsWith, transcriptIn } from "../shared/rows.js";

/** Gives the file. */
export function keepRows(rows: readonly Fields[], sessionFolder: string): string {
  const file = join(sessionFolder, "opencode.jsonl");
  for (const row of rows)
    attempt(() => appendRecord(file, { ...row, text: row.text && maskSecrets(String(row.text)) }));
  return file;
}

export function openKept(file: string, agentId?: string): Transcript {
  const read = (row: Fields): EntryContent[] => (row.agentId === agentId ? contentsOf(row) : []);
  return transcriptIn(file, ["kind"], read, () => {
    const types = new Map(
      [...rowsWith('"agentId"', file)].map((row) => [textOf(row.agentId), textOf(row.agentType)]),
    );
    return [...types].flatMap(([id, type]) =>
      id ? { ...openKept(file, id), id, type, callId: undefined } : [],
    );
  });
}

function contentsOf({ kind, text, id, model, tokens }: Fields): EntryContent[] {
  if (kind === "prompt") return [{ kind, text: "", skill: undefined }];
  if (kind === "text") return [{ kind, text: textOf(text) ?? "" }];
  const { input, output, reasoning, cache } = fieldsOf(tokens);
  const [cacheRead, cacheWrite] = [countOf(fieldsOf(cache).read), countOf(fieldsOf(cache).write)];
  const sums = {
    input: countOf(input) + cacheRead + cacheWrite,
    output: countOf(output) + countOf(reasoning),
  };
  return [messageEntry(id, model, { ...sums, cacheRead, cacheWrite })];
}
