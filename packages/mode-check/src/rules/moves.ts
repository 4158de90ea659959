// Code is most often moved by writing the new file first. For that moment the violation is in both.
import { readText } from "@nerviz/basics";
import type { Context } from "@nerviz/core";
import { Git } from "@nerviz/git";
import type { Checker, Source } from "./checker.js";
import type { Violation } from "./violation.js";

/** A line alone is no move: the same line is easily written anew. */
const AROUND = 2;
const FEWEST_LINES = 4;
const MOST_CANDIDATES = 50;

/** The other file that has this violation amid the same lines, if there is one. */
export async function originOf(
  violation: Violation,
  { text, root, path }: Source,
  checker: Checker,
  { run }: Context,
): Promise<string | undefined> {
  const [lines, at] = [text.split("\n"), (violation.finding.line ?? 1) - 1];
  const passage = [
    ...filled(lines.slice(0, at)).slice(-AROUND),
    ...filled(lines.slice(at)).slice(0, AROUND + 1),
  ];
  if (passage.length < FEWEST_LINES) return undefined;
  const patterns = passage.flatMap((line) => ["-e", line]);
  const candidates = await new Git(run, root).lines(
    "grep",
    "-lzF",
    "--untracked",
    "--all-match",
    ...patterns,
  );
  return candidates.slice(0, MOST_CANDIDATES).find((other) => {
    const source = {
      path: other,
      root,
      absolutePath: `${root}/${other}`,
      text: readText(`${root}/${other}`) ?? "",
    };
    return (
      other !== path &&
      filled(source.text.split("\n")).join("\n").includes(passage.join("\n")) &&
      checker.watched(() => checker.violationsOf(source)).some(({ rule }) => rule === violation.rule)
    );
  });
}

/** What is moved out of a file is often exported on the way. */
function filled(lines: readonly string[]): string[] {
  return lines.map((line) => line.trim().replace(/^export /, "")).filter(Boolean);
}
