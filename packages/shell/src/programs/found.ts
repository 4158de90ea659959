// Which files a search finds is not worked out. Its output is a line for each folder, with a mark for "some file".
import type { Call } from "../call.js";
import { join } from "../paths.js";
import { isFound, UNKNOWN } from "../text.js";

export function listFound(
  { files, findings }: Call,
  roots: readonly string[],
  names?: readonly string[],
): string {
  const mark = findings.markFor(names);
  return roots.map((root) => `${files.kind(root) === "file" ? root : join(root, mark)}\n`).join("");
}

/** The name patterns in globs of which a file matches one. Those that exclude say nothing. */
export function namePatternsOf(globs: readonly string[]): string[] {
  const names = globs
    .filter((glob) => !glob.startsWith("!"))
    .flatMap((glob) => {
      const name = glob.slice(glob.lastIndexOf("/") + 1);
      const [, head = name, choices = "", tail = ""] = /^([^{}]*)\{([^{}]*)\}([^{}]*)$/.exec(name) ?? [];
      return choices.split(",").map((choice) => head + choice + tail);
    });
  return names.some((name) => /^\**$|[{}]/.test(name)) ? [] : names;
}

/** Some of the files that a search found are still files that it found. Any other filtered text is unknown. */
export function filtered({ text }: Call["stdin"]): string {
  return text.split("\n").every((line) => line === "" || isFound(line)) ? text : UNKNOWN;
}
