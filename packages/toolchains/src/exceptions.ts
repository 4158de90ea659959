// `nerviz-allow <id>: <why>` in a comment excuses one rule, on its own line or the one below.
const EXCEPTION = /(?:\/\/|\/\*|#|--|\*|;)\s*nerviz-allow +(\S+?): +\S/g;
const ONLY_A_COMMENT = /^\s*(\{?\/[/*]|#|(<!)?--|\*|;)/;

export function exceptionsIn(line: string): string[] {
  return line.includes("nerviz-allow ") ? [...line.matchAll(EXCEPTION)].map(([, id = ""]) => id) : [];
}

/** The ids of the rules that are excused on a line, which counts from 1. */
export function excusedAt(lines: readonly string[], line: number): string[] {
  const above = lines[line - 2] ?? "";
  return [...exceptionsIn(lines[line - 1] ?? ""), ...(ONLY_A_COMMENT.test(above) ? exceptionsIn(above) : [])];
}
