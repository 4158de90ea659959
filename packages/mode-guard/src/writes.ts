import type { WriteEvent } from "@nerviz/core";
import { mayBeFrozen } from "./freeze/folders.js";
import { judgeProtected } from "./rules/protect.js";
import { judgeSetupWrites } from "./rules/self-protection.js";
import { judgeTerritory } from "./territory.js";
import { withoutUndoing } from "./undo.js";
import { type GuardContext, gathered, type Refusal } from "./verdicts.js";

/** Every rule about paths, for file tools and the shell alike. */
export async function judgeWrites(writes: readonly WriteEvent[], context: GuardContext): Promise<Refusal[]> {
  const refusals = await byEveryRule(writes, context);
  if (!refusals.some(Boolean)) return [];
  const rest = await withoutUndoing(writes, await context.changes("unnamed"));
  return rest.length === writes.length ? refusals : byEveryRule(rest, context);
}

function byEveryRule(writes: readonly WriteEvent[], context: GuardContext): Promise<Refusal[]> {
  return gathered([
    judgeTerritory(writes, context.actor),
    ...judgeProtected(writes, context),
    judgeSetupWrites(writes, context.options),
    writes.some((write) => mayBeFrozen(write, context.options)) && context.isOn("frozen-spec")
      ? import("./freeze/writes.js").then(({ judgeFreeze }) => gathered(judgeFreeze(writes, context)))
      : undefined,
  ]);
}
