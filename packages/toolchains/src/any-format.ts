import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { CompileError } from "./types.js";

const MAX_LINE = 500;
/** `a.c:3:1: text`, `a.ts(3,1): text` and `[ERROR] A.java:[3,1] text`. */
const PLACED = /^(?:\[ERROR\] |[\s>-]*)(\S.*?\.\w+)(?::\[?|\()(\d+)(?:[:,]\d+)?[)\]]?:?\s*(?:- )?(\S.*)/;

export function linesOf({ stdout, stderr }: { stdout: string; stderr: string }): string[] {
  return stripVTControlCharacters(`${stdout}\n${stderr}`)
    .split(/\r?\n/)
    .map((line) => line.slice(0, MAX_LINE).trimEnd())
    .filter(Boolean);
}

/** For a command of the user's own, which may be any compiler or linter. */
export function errorsInAnyFormat(
  output: { stdout: string; stderr: string },
  cwd: string,
  root: string,
): CompileError[] {
  return [...new Set(linesOf(output))].flatMap((text) => {
    const [, printed, line, message = ""] = PLACED.exec(text) ?? [];
    if (printed === undefined || /^(warning|note|help)\b/i.test(message)) return [];
    const file = resolve(cwd, printed);
    const path = relative(root, file).replaceAll("\\", "/");
    return existsSync(file) ? [{ path, line: Number(line), message }] : [];
  });
}
