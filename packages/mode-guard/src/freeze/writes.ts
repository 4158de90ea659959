import { posix } from "node:path";
import { code } from "@nerviz/basics";
import { block, type Location, type WriteEvent } from "@nerviz/core";
import type { FreezeRule } from "../options.js";
import type { GuardContext, Refusal } from "../verdicts.js";
import { pathsOf } from "../wording.js";
import { type FrozenFolder, folderAround, frozenFolder, isExempt } from "./folders.js";
import { isLegalEdit, mayTick, nextStatuses } from "./spec.js";

interface Visit {
  readonly folder: Location;
  readonly rule: FreezeRule;
  readonly writes: WriteEvent[];
}

export function judgeFreeze(writes: readonly WriteEvent[], context: GuardContext): Promise<Refusal>[] {
  return context.options.freeze.flatMap((rule) => {
    const visits = new Map<string, Visit>();
    for (const write of writes) {
      const folder = folderAround(write, rule);
      if (!folder || isExempt(write, folder, rule)) continue;
      if (!visits.has(folder.absolutePath)) visits.set(folder.absolutePath, { folder, rule, writes: [] });
      visits.get(folder.absolutePath)?.writes.push(write);
    }
    return [...visits.values()].map((visit) => judgeVisit(visit, context));
  });
}

async function judgeVisit({ folder, rule, writes }: Visit, { changes }: GuardContext): Promise<Refusal> {
  const frozen =
    (await frozenFolder(folder, rule, [])) ?? (await frozenFolder(folder, rule, await changes("unnamed")));
  const breaches = frozen ? writes.filter((write) => !isLegal(write, frozen)) : [];
  if (!frozen || breaches.length === 0) return undefined;
  return block(`${whyFrozen(frozen)}: ${pathsOf(breaches)} may not change this way.\n${whatIsLeft(frozen)}`);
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
