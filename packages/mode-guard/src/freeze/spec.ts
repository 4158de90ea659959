// What may happen to the text of a frozen spec.

import { splitFields, statusOf } from "@nerviz/markdown/fields";
import type { FreezeRule } from "../options.js";

const TICK = /^([ \t>]*(?:[-*+]|\d+[.)])[ \t]+)\[[xX]\]/gm;

function isStatus([key]: readonly [string, unknown]): boolean {
  return key.toLowerCase() === "status";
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
    const { fields, rest } = splitFields(text);
    const others = JSON.stringify(Object.entries(fields).filter((field) => !isStatus(field)));
    return others + (mayTick(from, rule) ? rest.replace(TICK, "$1[ ]") : rest).trimEnd();
  };
  return essence(before) === essence(after);
}

function has(statuses: readonly string[], status: string | undefined): boolean {
  return statuses.some((each) => each.toLowerCase() === status);
}
