import { ctimeOf, readText } from "@nerviz/basics";
import type { Change } from "@nerviz/core";
import { wasChangedByScript } from "../undo.js";
import type { GuardContext } from "../verdicts.js";
import { folderAround } from "./folders.js";
import { type FrozenFolder, frozenFolder, isExempt } from "./frozen.js";
import { noteRewritten } from "./rewritten.js";
import { isLegalEdit } from "./spec.js";
import { whyFrozen } from "./writes.js";

/** Why a script's change breaks a freeze, if it does. */
export async function whyNotToChange(
  change: Change,
  context: GuardContext,
  all: readonly Change[],
): Promise<string | undefined> {
  for (const rule of context.options.freeze) {
    const folder = folderAround(change, rule);
    if (!folder || isExempt(change, folder, rule)) continue;
    // The user may have reopened it since the turn began, or it may have been approved only after this change.
    const frozen = await frozenFolder(folder, rule, all.filter(wasChangedByScript), context);
    if (!frozen || !((await frozenFolder(folder, rule, all, context)) || isNewerThanSpecs(change, frozen)))
      continue;
    const spec = frozen.specs.get(change.absolutePath);
    if (spec !== undefined && isLegalEdit(spec, readText(change.absolutePath), rule)) continue;
    if (spec !== undefined) await noteRewritten(change.absolutePath, spec, context);
    return whyFrozen(frozen);
  }
  return undefined;
}

function isNewerThanSpecs({ absolutePath }: Change, { specs }: FrozenFolder): boolean {
  return [...specs.keys()].every((spec) => ctimeOf(absolutePath) > ctimeOf(spec));
}
