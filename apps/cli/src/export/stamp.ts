// What an export wrote, so that the next one and the doctor can tell its files from the user's.

import { join } from "node:path";
import { digestOf, linkStatsOf, parseVersioned, readText, withLf } from "@nerviz/basics";
import { ProjectError } from "@nerviz/basics/problems";

export const STAMP_FILE = ".claude/nerviz-export.json";

/** A kit, or else a blueprint and a stack. */
export interface Choices {
  readonly kit?: string;
  readonly blueprint?: string;
  readonly stack?: string;
  readonly package?: string;
}

export interface Stamp extends Choices {
  readonly version: 1;
  readonly nerviz: string;
  /** Of the kit. Left out, the first. */
  readonly revision?: number;
  /** Left out for the default one alone. */
  readonly hosts?: readonly string[];
  /** By path, the digest of the text that was exported. */
  readonly files: Readonly<Record<string, string>>;
}

export function readStamp(root: string): Stamp | undefined {
  const text = readText(join(root, STAMP_FILE));
  if (text === undefined) return undefined;
  const stamp = parseVersioned<Partial<Stamp>>(text, 1);
  const { nerviz, kit, blueprint, stack, files } = stamp ?? {};
  const isNamed = [nerviz, kit ?? blueprint, kit ?? stack].every((value) => typeof value === "string");
  // An export deletes files that the stamp lists, so none may lie outside the project.
  const isInside = (path: string): boolean =>
    path.split("/").every((part) => /^(?!\.+$)[\p{L}\w.-]+$/u.test(part));
  if (isNamed && files && Object.keys(files).every(isInside)) return stamp as Stamp;
  throw new ProjectError(
    `${STAMP_FILE} is damaged, or from a newer Nerviz. Restore it from git or update Nerviz; or delete it and export again.`,
  );
}

export function nameOf({ kit, blueprint, stack }: Choices): string {
  return kit ? `the ${kit} kit` : `${blueprint} for ${stack}`;
}

/** git may check a file out with CRLF, which is no edit. */
export function digestOfText(text: string): string {
  return digestOf(withLf(text));
}

/** Undefined where there is nothing. A folder or a link has a digest that no text has. */
export function digestOnDisk(root: string, path: string): string | undefined {
  const file = join(root, path);
  const stats = linkStatsOf(file);
  return stats && (stats.isFile() ? digestOfText(readText(file) ?? "") : "no file");
}
