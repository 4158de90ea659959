import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { uniqueBy } from "@nerviz/basics";
import type { Disk } from "./disk.js";
import type { Compilation, CompileError } from "./types.js";

/** Bounds the work of the patterns below on a line that is not an error's. */
const MAX_LINE = 2000;

/** Each has the groups `path`, `line` and `message`, and may have `code`. */
export const ERROR_FORMATS = {
  tsc: /^(?<path>\S.*?)\((?<line>\d+),\d+\): error (?<code>TS\d+): (?<message>.*)/,
  maven: /^\[ERROR\] (?<path>\S.*?\.\w+):\[(?<line>\d+)(?:,\d+)?\] (?:error: )?(?<message>.*)/,
  javac: /^(?<path>\S.*?\.java):(?<line>\d+): error: (?<message>.*)/,
  kotlin: /^(?:e:|\[ERROR\]) (?:file:\/\/)?(?<path>\S.*?\.kts?):(?<line>\d+):\d+ (?<message>.*)/,
  rustc: /^(?<path>\S.*?):(?<line>\d+):\d+: error(?:\[(?<code>\w+)\])?: (?<message>.*)/,
  go: /^(?<path>\S.*?\.go):(?<line>\d+)(?::\d+)?: (?<message>.*)/,
  python: /^(?<path>\S.*?\.pyi?):(?<line>\d+): (?<code>\w+Error): (?<message>.*)/,
} as const;

/** javac names what it cannot find on a later line. */
const SYMBOL = /^(?:\[ERROR\])?\s+symbol:\s+(.*)/;

/** `placeOf` turns a path as the compiler prints it into one from the project root. */
export function errorReader(
  formats: readonly RegExp[],
  placeOf: (printed: string) => string,
): Compilation["errorsIn"] {
  return ({ stdout, stderr }) => {
    const lines = stripVTControlCharacters(`${stdout}\n${stderr}`)
      .split(/\r?\n/)
      .map((line) => line.slice(0, MAX_LINE));
    const errors = lines.flatMap((text, index): CompileError[] => {
      const found = formats.map((format) => format.exec(text)?.groups).find(Boolean);
      if (!found) return [];
      const { path = "", line, code, message = "" } = found;
      const following = message.startsWith("cannot find symbol") ? lines.slice(index + 1, index + 4) : [];
      const symbol = following.map((each) => SYMBOL.exec(each)?.[1]).find(Boolean);
      return [
        {
          // Maven spells a path on Windows as /C:/src.
          path: placeOf(path.replace(/^\/(?=[a-z]:)/i, "")),
          line: Number(line),
          ...(code && { code }),
          message: symbol ? `${message}: ${symbol}` : message,
        },
      ];
    });
    // Maven prints each error twice, and Cargo once for each target.
    return uniqueBy(errors, (error) => JSON.stringify(error));
  };
}

export function printedFrom(folder: string, disk: Disk): (printed: string) => string {
  return (printed) => disk.relative(resolve(disk.absolute(folder), printed));
}
