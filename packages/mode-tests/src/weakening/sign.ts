import { withLf } from "@nerviz/basics";

/** A file before and after. Nothing stands for a file that is absent. */
export interface Edit {
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

/** An edit that may have weakened the tests. */
export interface Sign {
  readonly path: string;
  /** Such as `"adds" is skipped`. */
  readonly text: string;
  /** The test that it is about, if it is about one. */
  readonly test?: string;
  /** Of a test that is deleted. */
  readonly lines?: readonly string[];
  /**
   * `plain` is told to the user in any case. `possible` counts if the earlier tests fail on the new code.
   * `faint` is most often honest work, and counts only for a test that a gate has just seen fail.
   */
  readonly weight: "plain" | "possible" | "faint";
}

/** The lines, without those that are comments. */
export function codeLines(text: string | undefined): string[] {
  return withLf(text ?? "")
    .replace(/^[ \t]*(\/\*[\s\S]*?\*\/|<!--[\s\S]*?-->)/gm, "")
    .split("\n")
    .map((line) => line.slice(0, 500).trimEnd())
    .filter((line) => line && !/^\s*(\/\/(?!go:build)|#(?!!?\[))/.test(line));
}

/** A line's likeness, whatever a formatter has done to it. */
export function essenceOf(line: string): string {
  return line.replace(/[\s"'`;,]/g, "");
}
