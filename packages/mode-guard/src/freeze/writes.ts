import { posix } from "node:path";
import { groupBy } from "@nerviz/basics";
import { code } from "@nerviz/basics/wording";
import { block, type WriteEvent } from "@nerviz/core";
import type { FreezeRule } from "../options.js";
import type { GuardContext, Refusal } from "../verdicts.js";
import { pathsOf } from "../wording.js";
import { folderAround } from "./folders.js";
import { type FrozenFolder, frozenFolder, isExempt } from "./frozen.js";
import { isLegalEdit, mayTick, nextStatuses } from "./spec.js";

export function judgeFreeze(writes: readonly WriteEvent[], context: GuardContext): Promise<Refusal>[] {
  return context.options.freeze.flatMap((rule) =>
    [...groupBy(writes, (write) => folderAround(write, rule)?.absolutePath).values()].map((inFolder) =>
      judgeFolder(inFolder, rule, context),
    ),
  );
}

async function judgeFolder(
  all: readonly WriteEvent[],
  rule: FreezeRule,
  context: GuardContext,
): Promise<Refusal> {
  const folder = all[0] && folderAround(all[0], rule);
  const writes = all.filter((write) => folder && !isExempt(write, folder, rule));
  if (!folder || writes.length === 0) return undefined;
  const frozen =
    (await frozenFolder(folder, rule, [], context)) ??
    (await frozenFolder(folder, rule, await context.changes("unnamed"), context));
  const breaches = frozen ? writes.filter((write) => !isLegal(write, frozen)) : [];
  if (!frozen || breaches.length === 0) return undefined;
  return block(`${whyFrozen(frozen)}: ${pathsOf(breaches)} may not change this way.\n${whatIsLeft(frozen)}`, {
    rule: "frozen-spec",
  });
}

function isLegal({ absolutePath, content }: WriteEvent, { specs, rule }: FrozenFolder): boolean {
  const before = specs.get(absolutePath);
  return before !== undefined && isLegalEdit(before, content, rule);
}

export function whyFrozen({ path, status }: FrozenFolder): string {
  return `${path} is frozen, because its spec is ${code(status)}`;
}

function whatIsLeft({ rule, status, specs }: FrozenFolder): string {
  const spec = posix.basename([...specs.keys()][0] ?? "");
  const next = nextStatuses(status, rule);
  const open = [
    ...(next.length > 0 ? [`move the status of ${spec} to ${next.map(code).join(" or ")} with Edit`] : []),
    ...(mayTick(status, rule) ? ["tick its checklist with Edit"] : []),
    ...(rule.exempt.length > 0 ? [`write ${rule.exempt.join(", ")} in that folder`] : []),
  ];
  const may = open.length > 0 ? `You may ${open.join("; ")}. ` : "";
  return `${may}For anything else, start a new spec, or ask the user to reopen this one by hand.`;
}
