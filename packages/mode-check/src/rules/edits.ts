// Boundaries and patterns in a session: before a write where its content is known, and afterwards where it was not.
import { linkStatsOf, readText } from "@nerviz/basics";
import {
  ask,
  block,
  type Change,
  type CommitEvent,
  type CommitFile,
  type Context,
  type Location,
  note,
  type Verdict,
  type WriteEvent,
  warn,
} from "@nerviz/core";
import { importReaderOf } from "@nerviz/toolchains/imports";
import type { Options } from "../options.js";
import { isRuled, isUnderRule } from "../scope.js";
import { Checker, type Source } from "./checker.js";
import { originOf } from "./moves.js";
import { doubtsOf, exceptions, marked, refusals } from "./verdicts.js";
import { type Comparison, newAmong, newViolations, type Violation } from "./violation.js";

/** The files that were written with no look at their content, or on the promise of a move. */
const UNJUDGED = "unjudged";

type Answer = Verdict<"block" | "warn">[];
type CheckContext = Context<Options>;

export async function judgeBefore(writes: readonly WriteEvent[], context: CheckContext): Promise<Verdict[]> {
  const checker = new Checker(context);
  const suspects = checker.watched(() =>
    writes
      .filter((write) => isRuled(write, context.options))
      .flatMap((write) => suspectIn(write, writes, checker, context)),
  );
  if (suspects.length === 0) return doubtsOf(checker, context);

  // What has left another file in this turn, or leaves one in this call, may arrive here.
  const changes = await context.changes();
  const rest = writes.filter(
    (write) => !suspects.some((each) => each.write === write) && isUnderRule(write.path, context.options),
  );
  const leaving = checker.watched(() =>
    rest.flatMap(({ path, absolutePath, root, content, kind }) =>
      content === undefined && kind !== "delete"
        ? []
        : {
            earlier: violationsOnDisk({ path, absolutePath, root }, checker),
            now: checker.violationsOf({ path, absolutePath, root, text: content ?? "" }),
          },
    ),
  );
  const own = new Set(suspects.flatMap(({ now }) => now));
  const fresh = newAmong([...(await compared(changes, checker, context)), ...leaving, ...suspects]).filter(
    (each) => own.has(each),
  );

  const [broken, notes]: [Violation[], Verdict[]] = [[], []];
  for (const violation of fresh) {
    const { write, source } = suspects.find(({ now }) => now.includes(violation)) as Suspect;
    // One refusal is enough, and each search starts git.
    const origin =
      write.via === "tool" && broken.length === 0
        ? await originOf(violation, source, checker, context)
        : undefined;
    if (origin === undefined) broken.push(violation);
    else {
      context.store.append(UNJUDGED, write.absolutePath);
      notes.push(
        note(
          `${write.path} takes over code from ${origin} that breaks rule \`${violation.finding.rule}\`. It passes as a move, so remove it there before you stop.`,
        ),
      );
    }
  }
  const opening = "This would break a rule of the project, so nothing was written.";
  return [...refusals(opening, broken), ...exceptions(broken, ask), ...notes, ...doubtsOf(checker, context)];
}

type Suspect = Comparison & { readonly write: WriteEvent; readonly source: Source };

function suspectIn(
  write: WriteEvent,
  all: readonly WriteEvent[],
  checker: Checker,
  { store }: CheckContext,
): Suspect[] {
  const { path, absolutePath, root, content: text, via } = write;
  // What a command was expected to write is not always what it writes.
  if (text === undefined || via === "shell") store.append(UNJUDGED, absolutePath);
  if (text === undefined) return [];
  const source = { path, absolutePath, root, text };
  const now = checker.violationsOf(source);
  if (now.length === 0) return [];
  const origins = all
    .filter(({ moved, kind }) => moved && kind === "delete")
    .flatMap((each) => checker.read(each))
    .filter((each) => each.text === text);
  const earlier = [...checker.read(source), ...origins].flatMap((each) => checker.violationsOf(each));
  return newViolations(earlier, now).length > 0 ? [{ write, source, earlier, now }] : [];
}

export async function judgeAfter(writes: readonly WriteEvent[], context: CheckContext): Promise<Answer> {
  return judgeFiles(writes, context, "The command broke a rule of the project. Nothing has been reverted.");
}

export async function judgeAtStop(changes: readonly Change[], context: CheckContext): Promise<Answer> {
  const unjudged = new Set(context.store.list<string>(UNJUDGED));
  const isUnjudged = ({ absolutePath, authors }: Change): boolean =>
    unjudged.has(absolutePath) || authors.some(({ named }) => !named);
  const unseen = new Set(changes.filter(isUnjudged).map(({ path }) => path));
  const added = new Set(changes.filter(({ kind }) => kind === "added").map(({ path }) => path));
  // A file that was judged before its write gains a violation only if a file that it imports has been created since.
  const isNews = ({ finding, meaning, isImport }: Violation): boolean =>
    unseen.has(finding.path ?? "") || (isImport === true && added.has(meaning));
  return judgeFiles(
    changes,
    context,
    "Your changes break a rule of the project. Nothing has been reverted.",
    isNews,
  );
}

/** What the commit adds to the one before it, whoever wrote it. */
export async function judgeCommit({ files, scope }: CommitEvent, context: CheckContext): Promise<Answer> {
  const checker = new Checker(context);
  const fresh = newAmong(await compared(await files(), checker, context)).filter(
    (each) => !context.wasAllowed(marked(each).finding),
  );
  // The user's own exception needs no approval. In CI a new one only warns, and the reviewer decides.
  const byAgents =
    scope === "call" && fresh.some(({ isExcused }) => isExcused) ? await context.changes() : [];
  const ungranted = fresh.filter(({ finding }) => byAgents.some(({ path }) => path === finding.path));
  return [
    ...refusals("This commit would break a rule of the project.", fresh),
    ...(scope === "call"
      ? exceptions(ungranted, block)
      : exceptions(fresh, (text, { findings }) =>
          warn(text, {
            findings: findings.map((each) => ({
              ...each,
              message: `${each.message} A new \`nerviz-allow\` excuses it.`,
              fix: undefined,
            })),
          }),
        )),
    ...doubtsOf(checker, context),
  ];
}

/** The changes are asked for only if a file has a violation at all, because that runs git. */
async function judgeFiles(
  files: readonly Location[],
  context: CheckContext,
  opening: string,
  isNews: (violation: Violation) => boolean = () => true,
): Promise<Answer> {
  const checker = new Checker(context);
  const suspects = checker.watched(() =>
    files.filter(
      (file) => isUnderRule(file.path, context.options) && violationsOnDisk(file, checker).some(isNews),
    ),
  );
  const paths = new Set(suspects.map(({ path }) => path));
  const fresh = newAmong(
    await compared(suspects.length > 0 ? await context.changes() : [], checker, context),
  ).filter(
    (each) => paths.has(each.finding.path ?? "") && isNews(each) && !context.wasAllowed(marked(each).finding),
  );
  return [
    ...refusals(opening, fresh),
    ...exceptions(fresh, (text, grounds) =>
      block(`${text}\nRemove it, or ask the user.`, { ...grounds, acceptable: text }),
    ),
    ...doubtsOf(checker, context),
  ];
}

/** Each file under a rule, before and after. A file that was renamed takes its old violations along. */
async function compared(
  all: readonly (Change | CommitFile)[],
  checker: Checker,
  { options }: CheckContext,
): Promise<Comparison[]> {
  const files = all.filter(({ path }) => isUnderRule(path, options));
  const [before, after]: [(string | undefined)[], (string | undefined)[]] = [[], []];
  for (const file of files)
    after.push(await ("content" in file ? file.content() : readText(file.absolutePath)));
  const violationsIn = (texts: typeof before): Violation[][] =>
    checker.watched(() =>
      files.map(({ path, absolutePath, root }, index) => {
        const text = texts[index];
        return text === undefined ? [] : checker.violationsOf({ path, absolutePath, root, text });
      }),
    );
  const now = violationsIn(after);
  // A change may be followed by a write that is yet to happen, so its old violations count in any case.
  if (now.flat().length === 0 && files.every((file) => "content" in file)) return [];
  for (const file of files) before.push(await file.previous());
  const earlier = violationsIn(before);
  const hasAdded = files.some(({ kind }, index) => kind === "added" && now[index]?.length);
  const isOrphan = (index: number): boolean => hasAdded && files[index]?.kind === "deleted";
  const renamed = {
    earlier: earlier.filter((_, index) => isOrphan(index)).flat(),
    now: now.filter((_, index) => files[index]?.kind === "added").flat(),
  };
  const others = files.flatMap((file, index): Comparison[] => {
    const isKnown = before[index] !== undefined && (after[index] !== undefined || file.kind === "deleted");
    if (file.kind === "modified" && !isKnown && now[index]?.length)
      checker.skip(file.path, "has violations, but what it held before is not known.");
    return isKnown && !isOrphan(index) && file.kind !== "added"
      ? [{ earlier: earlier[index] ?? [], now: now[index] ?? [] }]
      : [];
  });
  return [...others, renamed];
}

function violationsOnDisk(file: Location, checker: Checker): Violation[] {
  const [source] = checker.read(file);
  if (!source && importReaderOf(file.path) && linkStatsOf(file.absolutePath)?.isFile())
    checker.skip(file.path, "is huge or unreadable, and was not checked.");
  return source ? checker.violationsOf(source) : [];
}
