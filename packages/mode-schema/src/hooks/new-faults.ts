// The agent answers for the faults that it adds, and for no older ones.

import { introduced } from "@nerviz/core";
import { maskSecrets } from "@nerviz/secrets";
import type { Checked } from "../check.js";
import type { Fault } from "../fault.js";

/** Only the disk can tell these, so they are judged when it is known to be in its final state. */
export const ABOUT_OTHER_FILES: readonly string[] = ["missing-file", "not-executable"];
/** A file has one of these at most, and its wording moves with the text around it. */
const SYNTAX_RULES = ["invalid-json", "invalid-frontmatter"];

/** The faults that the earlier text did not have, whatever lines they have moved to. */
export function newFaults(after: Checked, before: Checked | undefined): Fault[] {
  if (!before) return [...after.faults];
  const withEvidence = (fault: Fault): string => identityOf(fault) + (fault.evidence ?? "");
  // A syntax error hid the faults behind it, and mending it must not be refused for them.
  const hiddenLines = new Set(
    before.faults.some(({ rule }) => SYNTAX_RULES.includes(rule)) && !before.data ? linesOf(before) : [],
  );
  const lines = linesOf(after);
  return introduced(before.faults, after.faults, [withEvidence]).filter(
    // The earlier text comes decoded, so its encoding is taken to have been the same.
    ({ rule, line }) => rule !== "encoding" && !hiddenLines.has(lines[line - 1] ?? ""),
  );
}

/** Each known identity excuses one fault. */
export function notAmong(faults: readonly Fault[], known: readonly string[]): Fault[] {
  return introduced<Fault | string, Fault>(known, faults, [
    (each) => (typeof each === "string" ? each : identityOf(each)),
  ]);
}

/** It holds no secret, so it may be stored. */
export function identityOf({ rule, severity, message }: Fault): string {
  return SYNTAX_RULES.includes(rule) ? rule : maskSecrets(`${severity} ${rule} ${message}`);
}

function linesOf({ text }: Checked): string[] {
  return text.split("\n").map((line) => line.trim().replace(/,$/, ""));
}
