// A locked config may be added to and tightened. What cannot be shown to be one of those is refused.
import { isDeepStrictEqual } from "node:util";
import { attempt, fieldsOf, isFields } from "@nerviz/basics";
import type { Mode } from "@nerviz/core";
import type { ModePlan } from "@nerviz/core/engine";
import { lostRules } from "@nerviz/runtime";
import type { Data } from "../json.js";
import { type LoadedMode, planFor } from "../plan.js";
import { merge } from "./merge.js";
import type { Layer } from "./read.js";

export interface Lock {
  readonly file: string;
  /** It with its bases, merged. */
  readonly data: Data;
  /** All layers that are not those, in order. */
  readonly others: readonly Layer[];
}

export function brokenLocks(locks: readonly Lock[], final: Data, loaded: readonly LoadedMode[]): string[] {
  return locks.flatMap((lock) => {
    const broken = breaches(lock.data, final, loaded);
    if (broken.length === 0) return [];
    // To name the file, the others are laid over the locked one, one by one.
    let soFar = lock.data;
    const byFile = lock.others.map(({ file, data }) => {
      soFar = merge(soFar, data);
      return { file, found: attempt(() => breaches(lock.data, soFar, loaded)) ?? [] };
    });
    return broken.map((text) => {
      const file = (byFile.find(({ found }) => found.includes(text)) ?? byFile.at(-1))?.file;
      return `${file} ${text}, but ${lock.file} is locked. It may only be added to and tightened: undo this, or change it there.`;
    });
  });
}

function breaches(locked: Data, data: Data, loaded: readonly LoadedMode[]): string[] {
  const isOn = (config: Data, specifier: string): boolean => isFields(fieldsOf(config.modes)[specifier]);
  const planOf = (config: Data): ReturnType<typeof planFor> & { hosts: string[] } => ({
    ...planFor(
      config,
      loaded.filter(({ specifier }) => isOn(config, specifier)),
    ),
    hosts: [config.hosts ?? []].flat().map(String),
  });
  const [before, after] = [planOf(locked), planOf(data)];
  const off = Object.keys(fieldsOf(locked.modes)).filter((each) => isOn(locked, each) && !isOn(data, each));
  const changed = loaded.flatMap(({ specifier, exported }) => {
    const mode = exported as Mode;
    const [was, is] = [before, after].map(({ modes }) => modes.find(({ name }) => name === mode.name));
    return was && is ? changedOptions(mode, was, is, fieldsOf(fieldsOf(locked.modes)[specifier])) : [];
  });
  return [...off.map((specifier) => `switches ${specifier} off`), ...lostRules(before, after), ...changed];
}

/** The changes to options that the mode's list of rules does not show, and that are no mere additions. */
function changedOptions(mode: Mode, before: ModePlan, after: ModePlan, written: object): string[] {
  const [was, is] = [fieldsOf(before.options), fieldsOf(after.options)];
  const rulesOf = (options: unknown): string => JSON.stringify(mode.rules?.(options));
  const changed = Object.keys({ ...was, ...is }).filter((key) => {
    // What a locked config leaves open, such as the commands or a time limit, is each project's to fill in.
    const isOpen = !(key in written) && (was[key] === undefined || typeof was[key] === "number");
    return !isOpen && !contains(is[key], was[key]) && rulesOf({ ...was, [key]: is[key] }) === rulesOf(was);
  });
  const isHurried = "timeoutSeconds" in written && after.timeoutSeconds < before.timeoutSeconds;
  return [...changed, ...(isHurried ? ["timeoutSeconds"] : [])].map(
    (key) => `changes the option \`${key}\` of mode \`${mode.name}\``,
  );
}

/** A longer list of words may as well be a longer list of exceptions, so only lists of objects may grow. */
function contains(whole: unknown, part: unknown): boolean {
  if (isFields(whole) && isFields(part))
    return Object.keys(part).every((key) => contains(whole[key], part[key]));
  if (!Array.isArray(whole) || !Array.isArray(part) || !whole.every(isFields))
    return isDeepStrictEqual(whole, part);
  return part.every((item) => whole.some((other) => isDeepStrictEqual(other, item)));
}
