// Boundaries and patterns in a session: before a write where its content is known, and afterwards where it was not.
import { linkStatsOf, once, readText } from "@nerviz/basics";
import { firstOf } from "@nerviz/basics/wording";
import {
  block,
  type Change,
  type CommitFile,
  type Context,
  describeFinding,
  type Finding,
  type Location,
  type Verdict,
  type WriteEvent,
} from "@nerviz/core";
import { importReaderOf } from "@nerviz/toolchains/imports";
import type { Options } from "../options.js";
import { isRuled, isUnderRule } from "../scope.js";
import { warnOnce } from "../wording.js";
import { Checker, findingsOf, type Source } from "./checker.js";
import { newViolations, type Violation } from "./violation.js";

/** The files that were written with no look at their content. */
const UNJUDGED = "unjudged";
const WAYS_FORWARD: Readonly<Record<string, string>> = {
  boundary:
    "Move the code, not the rule: put it where this import is allowed, or depend on an interface instead.",
  pattern: "Change the code, not the rule.",
};

type Answer = Verdict<"block" | "warn">[];

export function judgeBefore(writes: readonly WriteEvent[], context: Context<Options>): Answer {
  const checker = new Checker(context);
  const moved = writes.filter((write) => write.moved && write.kind === "delete");
  const findings = checker.watched(() =>
    writes
      .filter((write) => isRuled(write, context.options))
      .flatMap(({ path, absolutePath, root, content: text, via }) => {
        // What a command was expected to write is not always what it writes.
        if (text === undefined || via === "shell") context.store.append(UNJUDGED, absolutePath);
        const now = text === undefined ? [] : checker.violationsOf({ path, absolutePath, root, text });
        if (now.length === 0) return [];
        const origins = moved.flatMap(onDisk).filter((source) => source.text === text);
        const earlier = [...onDisk({ path, absolutePath, root }), ...origins];
        return newFindings(
          earlier.flatMap((source) => checker.violationsOf(source)),
          now,
        );
      }),
  );
  return answer(
    "This would break a rule of the project, so nothing was written.",
    findings,
    checker,
    context,
  );
}

/** The changes are asked for only if a file has a violation at all, because that runs git. */
export async function judgeAfter(writes: readonly WriteEvent[], context: Context<Options>): Promise<Answer> {
  return judgeFiles(writes, context, "The command broke a rule of the project. Nothing has been reverted.");
}

export async function judgeAtStop(changes: readonly Change[], context: Context<Options>): Promise<Answer> {
  const unjudged = new Set(context.store.list<string>(UNJUDGED));
  const isUnjudged = ({ absolutePath, authors }: Change): boolean =>
    unjudged.has(absolutePath) || authors.some(({ named }) => !named);
  const unseen = new Set(changes.filter(isUnjudged).map(({ path }) => path));
  const added = new Set(changes.filter(({ kind }) => kind === "added").map(({ path }) => path));
  // In a file that was judged before its write, the only news is where a file that it imports came to be.
  const isNews = ({ finding, meaning }: Violation): boolean =>
    unseen.has(finding.path ?? "") || (finding.rule === "boundary" && added.has(meaning));
  return judgeFiles(
    changes,
    context,
    "Your changes break a rule of the project. Nothing has been reverted.",
    isNews,
  );
}

/** What the commit adds to the one before it, whoever wrote it. */
export async function judgeCommit(files: readonly CommitFile[], context: Context<Options>): Promise<Answer> {
  const checker = new Checker(context);
  const violationsIn = (sources: readonly Source[]): Violation[] =>
    checker.watched(() => sources.flatMap((source) => checker.violationsOf(source)));
  const ruled = files.filter(({ path }) => isUnderRule(path, context.options));
  const deleted = once(() => asTheyWere(ruled.filter(({ kind }) => kind === "deleted")));
  const findings: Finding[] = [];
  for (const file of ruled) {
    const text = await file.content();
    const now = text === undefined ? [] : violationsIn([{ ...file, text }]);
    if (now.length > 0)
      findings.push(
        ...newFindings(violationsIn(await (file.kind === "added" ? deleted() : asTheyWere([file]))), now),
      );
  }
  return answer("This commit would break a rule of the project.", findings, checker, context);
}

async function judgeFiles(
  files: readonly Location[],
  context: Context<Options>,
  opening: string,
  isNews: (violation: Violation) => boolean = () => true,
): Promise<Answer> {
  const checker = new Checker(context);
  const hasRule = ({ path }: Location): boolean => isUnderRule(path, context.options);
  const suspects = checker.watched(() =>
    files
      .filter(hasRule)
      .flatMap((file) => readOrSkip(file, checker))
      .map((source) => ({ file: source.absolutePath, now: checker.violationsOf(source).filter(isNews) }))
      .filter(({ now }) => now.length > 0),
  );
  const changes = suspects.length > 0 ? await context.changes() : [];
  const byFile = new Map(changes.map((change) => [change.absolutePath, change]));
  // A file that was renamed takes its old violations along.
  const deleted = await asTheyWere(changes.filter((change) => change.kind === "deleted" && hasRule(change)));
  const orphans = checker.watched(() => deleted.flatMap((source) => checker.violationsOf(source)));
  const findings: Finding[] = [];
  for (const { file, now } of suspects) {
    const change = byFile.get(file);
    if (!change) continue;
    const [before] = await asTheyWere([change]);
    const earlier = before ? checker.watched(() => checker.violationsOf(before)) : orphans;
    if (before || change.kind === "added") findings.push(...newFindings(earlier, now));
    else checker.skip(change.path, "has violations, but what it held before is not known.");
  }
  return answer(opening, findings, checker, context);
}

function newFindings(earlier: readonly Violation[], now: readonly Violation[]): Finding[] {
  return findingsOf(newViolations(earlier, now));
}

function onDisk(location: Location): Source[] {
  const text = readText(location.absolutePath);
  return text === undefined ? [] : [{ ...location, text }];
}

function readOrSkip(file: Location, checker: Checker): Source[] {
  const sources = onDisk(file);
  if (sources.length === 0 && importReaderOf(file.path) && linkStatsOf(file.absolutePath)?.isFile())
    checker.skip(file.path, "is huge or unreadable, and was not checked.");
  return sources;
}

async function asTheyWere(files: readonly (Change | CommitFile)[]): Promise<Source[]> {
  const sources: Source[] = [];
  for (const { path, absolutePath, root, previous } of files) {
    const text = await previous();
    if (text !== undefined) sources.push({ path, absolutePath, root, text });
  }
  return sources;
}

function answer(opening: string, findings: readonly Finding[], checker: Checker, { store }: Context): Answer {
  const doubts = checker
    .doubts()
    .flatMap((doubt) => warnOnce(store, `${doubt.path}`, describeFinding(doubt)));
  if (findings.length === 0) return doubts;
  const way = WAYS_FORWARD[findings.some(({ rule }) => rule === "boundary") ? "boundary" : "pattern"];
  const lines = [
    opening,
    ...firstOf(findings.map(describeFinding)),
    `${way} If the rule is wrong, tell the user.`,
  ];
  return [block(lines.join("\n")), ...doubts];
}
