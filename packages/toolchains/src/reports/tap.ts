import type { TestCase } from "../types.js";

const POINT = /^( *)(not )?ok \d+(?: - )?(.*?)(?: # (SKIP|TODO)\b.*)?$/i;
const ERROR = /^ *(?:error|message): (?:\|-?\n *)?(.*)/m;

/** TAP, as `node --test` prints it. Nothing for other output. */
export function casesInTap(output: string): TestCase[] | undefined {
  if (!/^TAP version \d+/m.test(output)) return undefined;
  const cases: TestCase[] = [];
  /** The groups that are open, by their depth. */
  const groups: string[] = [];
  let crash: string | undefined;
  // A point, or a comment, with the lines that belong to it.
  for (const block of output.split(/\r?\n(?= *(?:# |(?:not )?ok \d))/)) {
    const [first = ""] = block.split(/\r?\n/, 1);
    const [, space = "", group] = /^( *)# Subtest: (.*)/.exec(first) ?? [];
    if (group !== undefined) groups.splice(space.length / 4, groups.length, group);
    else if (/^ *# \w*Error\b/.test(first)) crash = first.replace(/^ *# /, "");
    const [, indent = "", isFailed, title, directive] = POINT.exec(first) ?? [];
    if (title === undefined || /failureType: 'subtestsFailed'/.test(block)) continue;
    const name = [...groups.slice(0, indent.length / 4), title].join(" ");
    // A file stands for itself where it has crashed, or holds no test.
    const isFile = /^\S*[\\/].*\.[cm]?[jt]s$/.test(title) || /^ *exitCode: /m.test(block);
    cases.push({
      ...(isFile ? { place: title, name: "" } : { place: "", name }),
      status: directive ? "skipped" : isFailed ? "failed" : "passed",
      message: isFailed && ((isFile && crash) || ERROR.exec(block)?.[1]),
    });
    crash = undefined;
  }
  return cases;
}
