// The client logs its own requests to the model apart from any thread: a row for what it sent, and one for what came.

import { fieldsOf, linesFrom, parseFields, textOf } from "@nerviz/basics";
import type { TranscriptEntry } from "@nerviz/core";
import { timeOf } from "../shared/rows.js";
import { usageEntry } from "./transcript-rows.js";

export const OWN_REQUESTS_FILE = "model-calls/calls.jsonl.record";
/** Only the first of the two rows names the model, and it may lie before the offset. */
const LOOK_BACK_BYTES = 256 * 1024;

export function* ownRequestsIn(file: string, from: number): Generator<TranscriptEntry> {
  const models = new Map<unknown, string | undefined>();
  for (const { bytes, next } of linesFrom(file, Math.max(0, from - LOOK_BACK_BYTES))) {
    const row = bytes.includes('"model_call"') ? parseFields(bytes.toString()) : undefined;
    const { source, sent, came } = fieldsOf(row?.attachment);
    if (sent) models.set(source, textOf(fieldsOf(sent).model));
    const { requestId, usage } = fieldsOf(came);
    const model = models.get(source);
    if (!usage || !model || next <= from) continue;
    const id = textOf(requestId) ?? String(next);
    yield { ...usageEntry(id, model, fieldsOf(usage)), at: timeOf(row), next };
  }
}
