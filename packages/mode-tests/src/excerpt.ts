// The end of a log is a summary and a package manager's advice. What failed, and why, is further up.

const MAX_CHARACTERS = 2200;
const MAX_LINE = 240;
const MOST_NAMES = 12;
/** How many lines after a failure's heading may explain it. */
const REACH = 30;
const TAIL = 20;

/** A line that names a failing test, as each runner writes it. */
const HEADINGS = [
  /^\s*(FAIL|FAILED|ERROR:?|FAIL:)\s+\S/, // vitest, Jest, pytest, unittest, Go
  /^\s*(not ok \d+|--- FAIL:|[✖✗×]|\(fail\)|● (?!Console))/, // TAP, Go, node:test, vitest, bun, Jest
  /^\s+\d+\) \S/, // Mocha, Playwright
  /\sFAILED$|<<< (FAILURE|ERROR)!$/, // Cargo, Gradle, Surefire
  /^_{3,} .* _{3,}$|^---- .* stdout ----$/, // the sections of pytest and Cargo
];
/** It tells why wherever it stands. */
const CAUSE =
  /^E {2,}\S|panicked at|^panic:|^error(\[\w+\])?: |: error\b|error TS\d+|^\[ERROR\] .*(\.\w+:\[\d|:\d+ )|^\S+\.go:\d+:|Assertion(Failed)?Error/;
/** It does so after a heading or a cause. */
const DETAIL =
  /Error\b|Exception\b|\berror:|assert|expect|received|actual|\b(left|right|got|want|symbol)\b|^\s*[-+>] |!==|\.\w{1,6}:\d+/i;
const NOISE =
  /^\s*(✓|✔|√|ok \d|PASS\b|\[INFO\]|npm (error|ERR!)|duration_ms|failureType|# Subtest|note: run with|[-.⎯=]{3,}(\[\d+\/\d+\]⎯)?$)|\.\.\. ok$|node_modules[\\/]|\bnode:[a-z_]+[/:]|^\s*at (java\.|jdk\.|org\.(junit|apache\.maven|gradle))|site-packages/;

const MAVEN_ADVICE =
  /^\[ERROR\]($| (Please refer|-> \[Help|\[Help|To see the|Re-run|For more|After correcting| {2}mvn ))/;

interface Line {
  readonly text: string;
  readonly index: number;
}

function linesThatMatter(output: string): Line[] {
  return output
    .split(/\r\n?|\n/)
    .map((text) => text.slice(0, MAX_LINE).trimEnd())
    .filter(
      (text) =>
        text && (isHeading(text) || CAUSE.test(text) || !(NOISE.test(text) || MAVEN_ADVICE.test(text))),
    )
    .map((text, index) => ({ text, index }));
}

/** The names come without their numbers and durations. */
export function failingTestsIn(output: string): { name: string; message: string }[] {
  const lines = linesThatMatter(output);
  return lines
    .filter(({ text }) => isHeading(text))
    .map((heading) => ({
      name: heading.text.replace(/^\s*(not ok \d+|\d+\))|[([]?\b[\d.]+ ?m?s\b[)\]]?/g, "").trim(),
      message: explanationOf(heading, lines)[1]?.text.trim() ?? "",
    }));
}

/** The failing tests and the lines that say why, in their order. */
export function excerptOf(output: string): string {
  const lines = linesThatMatter(output);
  const headings = lines.filter(({ text }) => isHeading(text));
  const causes = lines.filter(({ text }) => CAUSE.test(text));
  const explained = [...headings.slice(0, MOST_NAMES * 4), ...causes.slice(0, MOST_NAMES)].flatMap((line) =>
    explanationOf(line, lines),
  );
  const names = [...new Map(headings.toReversed().map((line) => [line.text, line])).values()].sort(byIndex);
  const listed = names.slice(0, MOST_NAMES);
  const chosen = withinBudget([...listed, ...(explained.length > 0 ? explained : bestGuess(listed, lines))]);
  const isCut = names.some((name) => !chosen.includes(name));
  return [...chosen.sort(byIndex).map(({ text }) => text), ...(isCut ? ["… and more failures."] : [])].join(
    "\n",
  );
}

/** For output of no known shape: what follows the failures, else the end. */
function bestGuess(names: readonly Line[], lines: readonly Line[]): Line[] {
  const signs = names.length > 0 ? names : lines.filter(({ text }) => /\b(error|fail|exception)/i.test(text));
  if (signs.length === 0 || lines.length <= TAIL) return lines.slice(-TAIL).reverse();
  return signs.slice(0, MOST_NAMES).flatMap(({ index }) => lines.slice(index, index + 3));
}

/** Nothing for a heading that is only an item of a list. */
function explanationOf(start: Line, lines: readonly Line[]): Line[] {
  const after = lines.slice(start.index + 1, start.index + 1 + REACH);
  const end = after.findIndex(({ text }) => isHeading(text));
  const section = end < 0 ? after : after.slice(0, end);
  // A message may stand on the line after `panicked at file:` or `error: |-`.
  const isMessage = (index: number): boolean => /(:|\|-)$/.test(lines[index - 1]?.text ?? "");
  const details = section.filter(
    ({ text, index }) => DETAIL.test(text) || CAUSE.test(text) || isMessage(index),
  );
  return details.length > 0 || CAUSE.test(start.text) ? [start, ...details] : [];
}

/** The first come first. */
function withinBudget(candidates: readonly Line[]): Line[] {
  let left = MAX_CHARACTERS;
  return [...new Set(candidates)].filter(({ text }) => {
    left -= text.length + 1;
    return left >= 0;
  });
}

function isHeading(text: string): boolean {
  return HEADINGS.some((heading) => heading.test(text));
}

function byIndex(a: Line, b: Line): number {
  return a.index - b.index;
}
