import { groupBy } from "@nerviz/basics";
import { firstOf } from "@nerviz/basics/wording";
import {
  block,
  type Change,
  type CommitEvent,
  type CommitFile,
  describeFinding,
  type Finding,
  introduced,
  type Verdict,
  type WriteEvent,
} from "@nerviz/core";
import { Corpus } from "./corpus.js";
import { faultsOf } from "./faults.js";
import { error } from "./finding.js";
import { listedIn, tidied } from "./manifest.js";
import { isAppendOnly, isInCorpus, isSource, manifestOf, type WikiContext } from "./options.js";

type Refusal = Verdict<"block">;

export async function judgeWrite(
  { path, absolutePath, root, kind, content }: WriteEvent,
  context: WikiContext,
): Promise<Refusal | undefined> {
  const { options, read } = context;
  const before = read(absolutePath);
  // What a command will add to a log is often unknown. The stop sees it.
  if (before === undefined || (kind === "write" && content === undefined && isAppendOnly(path, options)))
    return undefined;
  const isListed = listedIn(read(`${root}/${manifestOf(options)}`) ?? "").some(
    ({ file }) => path === `${options.raw}/${file}`,
  );
  const isOwnDraft = async (): Promise<boolean> =>
    (await context.changes()).some(
      (change) => change.absolutePath === absolutePath && change.kind === "added",
    );
  if (isSource(path, options) && !isListed && (await isOwnDraft())) return undefined;
  return refusalOf(path, before, content, context);
}

export async function judgeStop(changes: readonly Change[], context: WikiContext): Promise<Refusal[]> {
  const verdicts = [...groupBy(changes, ({ root }) => root)].map(([root, own]) =>
    judgeFiles(root, own, context),
  );
  return (await Promise.all(verdicts)).flat();
}

export async function judgeDiff({ files }: CommitEvent, context: WikiContext): Promise<Refusal[]> {
  const own = (await files()).filter(({ path }) => isInCorpus(path, context.options));
  return own.length > 0 ? judgeFiles(context.root, own, context) : [];
}

async function judgeFiles(
  root: string,
  files: readonly (Change | CommitFile)[],
  context: WikiContext,
): Promise<Refusal[]> {
  const [before, after] = [new Map<string, string | undefined>(), new Map<string, string | undefined>()];
  for (const file of files) {
    before.set(file.path, await file.previous());
    after.set(file.path, await ("content" in file ? file.content() : context.read(file.absolutePath)));
  }
  const rewritten = [...before].flatMap(([path, text]) =>
    text === undefined ? [] : (refusalOf(path, text, after.get(path), context) ?? []),
  );
  if (!context.isOn("wiki-faults")) return rewritten;

  const isComplete = context.actor.is(context.options.complete);
  const now = faultsOf(new Corpus(root, context, after));
  const errors = now.filter(({ severity }) => severity === "error");
  const keyOf = ({ rule, path, message }: Finding): string => `${rule} ${path} ${message}`;
  const findings = [
    ...(errors.length > 0 ? introduced(faultsOf(new Corpus(root, context, before)), errors, [keyOf]) : []),
    ...(isComplete ? now.filter(({ severity }) => severity === "warning") : []),
  ];
  const lines = ["The wiki has faults:", ...firstOf(findings.map(describeFinding), 20)];
  return findings.length > 0
    ? [...rewritten, block(lines.join("\n"), { rule: "wiki-faults", findings })]
    : rewritten;
}

function refusalOf(
  path: string,
  before: string,
  after: string | undefined,
  { options }: WikiContext,
): Refusal | undefined {
  const [was, is] = [tidied(before), tidied(after ?? "")];
  const finding =
    (isSource(path, options) &&
      is !== was &&
      error(
        "source-unchanged",
        path,
        "A source never changes, since quotes rest on it.",
        "Add a corrected text as another source.",
      )) ||
    (isAppendOnly(path, options) &&
      !is.startsWith(was.trim() && was) &&
      error(
        "append-only",
        path,
        "This file is append-only.",
        "Leave its lines as they are, and add yours at the end.",
      ));
  return finding ? block(describeFinding(finding), { rule: finding.rule, findings: [finding] }) : undefined;
}
