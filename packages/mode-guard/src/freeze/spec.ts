// What may happen to the text of a frozen spec.

import { withLf, withoutBom } from "@nerviz/basics";
import { plainValueOf } from "@nerviz/markdown/fields";
import type { FreezeRule } from "../options.js";

const STATUS = /^status[ \t]*:[^\n#]*/im;
const TICK = /^([ \t>]*(?:[-*+]|\d+[.)])[ \t]+)\[[xX]\]/gm;

function statusOf(text: string | undefined): string | undefined {
  return plainValueOf(text ?? "", "status", { anyCase: true })?.toLowerCase();
}

/** The spec's status, if that freezes its folder. */
export function frozenStatusOf(text: string | undefined, { statuses }: FreezeRule): string | undefined {
  const status = statusOf(text);
  return has(statuses, status) ? status : undefined;
}

export function nextStatuses(status: string, { transitions }: FreezeRule): readonly string[] {
  return Object.entries(transitions).find(([from]) => from.toLowerCase() === status)?.[1] ?? [];
}

export function mayTick(status: string | undefined, { tickWhile }: FreezeRule): boolean {
  return has(tickWhile, status);
}

/** Whether the two differ by nothing but a legal move of the status, and ticks. Line ends do not count. */
export function isLegalEdit(before: string, after: string | undefined, rule: FreezeRule): boolean {
  const [from = "", to] = [statusOf(before), statusOf(after)];
  if (after === undefined || (to !== from && !has(nextStatuses(from, rule), to))) return false;
  const essence = (text: string): string => {
    const rest = withLf(withoutBom(text)).replace(STATUS, "").trimEnd();
    return mayTick(from, rule) ? rest.replace(TICK, "$1[ ]") : rest;
  };
  return essence(before) === essence(after);
}

function has(statuses: readonly string[], status: string | undefined): boolean {
  return statuses.some((each) => each.toLowerCase() === status);
}
