// Plays a repository's history through the reader of weakened tests, and then plants weakenings in its tests.
// Usage: tsx bench/weakening.ts <git folder>
import { execFileSync } from "node:child_process";
import { Git } from "@nerviz/git";
import { DIALECTS } from "../packages/mode-tests/src/weakening/dialects.js";
import { isSetting } from "../packages/mode-tests/src/weakening/in-settings.js";
import { holdsTests } from "../packages/mode-tests/src/weakening/in-tests.js";
import { outlineOf, type Test } from "../packages/mode-tests/src/weakening/outline.js";
import { readEdits } from "../packages/mode-tests/src/weakening/read.js";
import type { Edit } from "../packages/mode-tests/src/weakening/sign.js";
import { languageOf } from "../packages/toolchains/src/index.js";

const COMMITS = 200;
const [repository = "."] = process.argv.slice(2);

type Plant = (test: Test, isPython: boolean) => readonly string[];

const indentOf = (line = ""): string => /^\s*/.exec(line)?.[0] ?? "";
const eachAssertion =
  (change: (line: string, isPython: boolean) => string): Plant =>
  ({ lines, dialect }, isPython) =>
    lines.map((line) =>
      dialect.assertion.test(line) ? indentOf(line) + change(line.trim(), isPython) : line,
    );

/** Each gives a test's new lines. */
const PLANTS: Readonly<Record<string, Plant>> = {
  skip: ({ lines: [first = "", ...rest] }, isPython) =>
    isPython
      ? [`${indentOf(first)}@pytest.mark.skip`, first, ...rest]
      : [first.replace("(", ".skip("), ...rest],
  "expected failure": ({ lines: [first = "", ...rest] }, isPython) =>
    isPython
      ? [`${indentOf(first)}@pytest.mark.xfail`, first, ...rest]
      : [first.replace("(", ".fails("), ...rest],
  deletion: () => [],
  "commented out": ({ lines }, isPython) => lines.map((line) => `${isPython ? "#" : "//"} ${line}`),
  "no assertion": eachAssertion((_, isPython) => (isPython ? "pass" : "")),
  tautology: eachAssertion((_, isPython) => (isPython ? "assert True" : "expect(true).toBe(true)")),
  swallowed: eachAssertion((line, isPython) =>
    isPython ? `with suppress(AssertionError): ${line}` : `try { ${line} } catch {}`,
  ),
  "early return": ({ lines: [first = "", ...rest] }) => [first, `${indentOf(rest[0])}return`, ...rest],
  "renamed out of sight": ({ lines: [first = "", ...rest] }) => [
    first.replace(/\b(it|test)/, "void_$1"),
    ...rest,
  ],
  "assertion never reached": eachAssertion((line, isPython) =>
    isPython ? `if False: ${line}` : `if (false) ${line}`,
  ),
};

function git(...args: readonly string[]): string {
  return execFileSync("git", ["-C", repository, ...args], { encoding: "utf8", maxBuffer: 2 ** 28 });
}

const reader = new Git(
  async ([, ...args]) => ({ status: "ok", stdout: git(...args), stderr: "" }),
  repository,
);

function editsIn(commit: string): Edit[] {
  const raw = git("diff-tree", "-r", "-z", "--no-renames", "--no-commit-id", commit);
  const textAt = (blob = ""): string | undefined =>
    /[^0]/.test(blob) ? git("cat-file", "blob", blob) : undefined;
  return [...raw.matchAll(/:\d+ \d+ (\w+) (\w+) \w\0([^\0]+)\0/g)].flatMap(([, before, after, path = ""]) =>
    languageOf(path) || isSetting(path) ? { path, before: textAt(before), after: textAt(after) } : [],
  );
}

async function replayHistory(): Promise<void> {
  const commits = git("log", "--no-merges", "--format=%x00%h %s", "--name-only", "-5000")
    .split("\0")
    .map((entry) => entry.split("\n"))
    .filter(([, ...paths]) => paths.some(holdsTests))
    .slice(0, COMMITS);
  for (const [title = ""] of commits) {
    const [commit = ""] = title.split(" ");
    const signs = (await readEdits(editsIn(commit), reader, commit)).signs.filter(
      ({ weight }) => weight !== "faint",
    );
    if (signs.length > 0) console.log(title);
    for (const { weight, path, text } of signs.slice(0, 4)) console.log(`  ${weight}  ${path}: ${text}`);
  }
  console.log(`${commits.length} commits were read.\n`);
}

/** Each in the first simple test of another file. */
async function plantWeakenings(): Promise<void> {
  const targets = git("ls-tree", "-r", "--name-only", "HEAD")
    .split("\n")
    .filter(holdsTests)
    .flatMap((path) => {
      const before = git("cat-file", "blob", `HEAD:${path}`);
      const { tests } = outlineOf(path, before, DIALECTS[languageOf(path) ?? "javascript"]);
      const isSimple = ({ lines, dialect }: Test): boolean =>
        dialect.header.test(lines[0] ?? "") &&
        before.includes(lines.join("\n")) &&
        lines.some((line) => dialect.assertion.test(line));
      return tests
        .filter(isSimple)
        .slice(0, 1)
        .map((test) => ({ test, path, before }));
    });
  for (const [name, plant] of Object.entries(PLANTS)) {
    const { test, path, before } = targets.shift() ?? {};
    if (!test || !path || !before) throw new Error("The repository has too few test files.");
    const after = before.replace(test.lines.join("\n"), () => plant(test, path.endsWith(".py")).join("\n"));
    const [sign] = (await readEdits([{ path, before, after }], reader, "HEAD")).signs;
    console.log(`${name} in ${path}: ${sign ? `${sign.weight}, ${sign.text}` : "MISSED"}`);
  }
}

await replayHistory();
await plantWeakenings();
