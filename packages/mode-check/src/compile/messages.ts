import { digestOf } from "@nerviz/basics";
import { code, firstOf, listOf } from "@nerviz/basics/wording";
import type { Store, Verdict } from "@nerviz/core";
import { maskSecrets } from "@nerviz/secrets";
import { warnOnce } from "../wording.js";
import { SYNTAX } from "./evidence.js";
import type { Fault, Run } from "./run.js";
import type { Step } from "./steps.js";

/** The first errors, those in the files that were edited on top. Output that names no place is shown whole. */
export function report(opening: string, faults: readonly Fault[], { files }: Step, closing?: string): string {
  const isEdited = ({ path }: Fault): number => Number(path !== undefined && files.includes(path));
  const lines = faults
    .toSorted((a, b) => isEdited(b) - isEdited(a))
    .map(({ path, line, text }) => (path === undefined ? text : `${path}:${line}: ${text}`));
  const shown = faults[0]?.path === undefined ? lines : firstOf(lines);
  return [opening, maskSecrets(shown.join("\n")), ...(closing ? [closing] : [])].join("\n");
}

/** `seconds` is the time that the compile was given, which `timeoutSeconds` may have cut short. */
export function tooSlow(step: Step, seconds: number, slowSeconds: number, store: Store): Verdict<"warn">[] {
  const option = seconds < slowSeconds ? "timeoutSeconds" : "slowSeconds";
  const cause = `${step.name} took over ${Number(seconds.toFixed(1))} s, so it now runs at the end of the turn.`;
  return warnOnce(
    store,
    `slow ${step.name}`,
    `${cause} To run it after each edit, raise modes.check.${option}.`,
  );
}

/** With no baseline these are most likely old, so the agent hears nothing of them. */
export function unexplained(step: Step, faults: readonly Fault[], store: Store): Verdict<"warn">[] {
  const files = faults.flatMap(({ path }) => path ?? []);
  if (files.length === 0) return [];
  const text = `${step.name} reports errors in ${listOf(files)}. No change of this turn explains them, so they count as old. Run it to see them.`;
  return warnOnce(
    store,
    `unexplained ${digestOf(`${step.id} ${faults.map(({ file, message }) => file + message)}`)}`,
    text,
  );
}

/** Only a baseline shows that an error is new. */
export function failure({ name }: Step, after: string, lacksBaseline: boolean): string {
  return lacksBaseline
    ? `${name} shows errors in what you changed. There is no earlier result to compare with, so some may be old:`
    : `${name} fails after ${after}:`;
}

/** A compile that cannot do its job must not look like one that passes. */
export function trouble(step: Step, run: Run, ownErrors: number, store: Store): Verdict<"warn">[] {
  const way = "Fix it, or set modes.check.commands; `[]` switches the compile off.";
  if (run.status === "missing")
    return warnOnce(
      store,
      `missing ${step.name}`,
      `${code(run.program)} could not be started, so edits are not compiled. ${run.lack ? `${run.lack}\n` : ""}${way}`,
    );
  // After an error in the syntax or in its options, a compiler does not look at types.
  const isBlind = run.faults.every(
    ({ path, text }) => path === undefined || /\bTS[15]\d{3}\b/.test(text) || SYNTAX.test(text),
  );
  if (ownErrors > 0 || run.faults.length === 0 || !isBlind) return [];
  const opening = `${step.name} fails for a reason that is not the agent's edit, so new errors may be missed:`;
  return warnOnce(store, `failing ${step.name}`, report(opening, run.faults.slice(-8), step, way));
}
