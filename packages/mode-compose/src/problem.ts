import { relative } from "node:path";
import type { Finding } from "@nerviz/core";
import { maskSecrets } from "@nerviz/secrets";
import type { Options, Rule } from "./options.js";

/** Every file in this package is absolute, until a finding shows it. */
export interface Place {
  readonly file: string;
  readonly line?: number;
}

/** A finding, with what is needed to decide whether it counts. */
export interface Problem {
  readonly rule: Rule;
  readonly severity: Finding["severity"];
  readonly services: readonly string[];
  readonly place?: Place;
  readonly message: string;
  readonly fix: string;
  /** The files that it follows from. Absent when it is about the containers. */
  readonly involves?: readonly string[];
}

export function isIgnored({ rule, services }: Problem, { ignore }: Options): boolean {
  return ignore.some(
    (entry) =>
      (entry.rule?.includes(rule) ?? true) &&
      (entry.service?.some((name) => services.includes(name)) ?? true),
  );
}

export function toFinding({ rule, severity, place, message, fix }: Problem, root: string): Finding {
  const where = place && { path: relativeTo(root, place.file), line: place.line };
  return { rule, severity, ...where, message: maskSecrets(message), fix: maskSecrets(fix) };
}

export function relativeTo(root: string, file: string): string {
  return relative(root, file).replaceAll("\\", "/");
}
