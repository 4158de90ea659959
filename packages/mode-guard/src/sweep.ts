// What no parser could see before a call shows in the files at the end of the turn.
import { groupBy, readText, uniqueBy } from "@nerviz/basics";
import { firstOf, indented } from "@nerviz/basics/wording";
import { block, type Change, matchesGlobs, type Verdict } from "@nerviz/core";
import { mayBeFrozen } from "./freeze/folders.js";
import { contentMark } from "./freeze/rewritten.js";
import { committedAmong } from "./rules/protect.js";
import { ourEntries } from "./rules/self-protection.js";
import { wasChangedByScript } from "./undo.js";
import { type GuardContext, isOn, severityOf } from "./verdicts.js";
import { allowedGlobs, whoIs } from "./wording.js";

const MOST_SHOWN = 30;

interface Objection {
  readonly reason: string;
  /** Absent in what an earlier release has stored. */
  readonly rule?: string;
}

type Check = (
  change: Change,
  context: GuardContext,
  all: readonly Change[],
) => Promise<Objection | undefined>;

const FLAGGED = "flagged";
/** Each tells why no actor may change a file. */
const FILE_CHECKS: readonly Check[] = [inFrozenFolder, inProtectedFile, inOwnConfig];

export async function endWork(context: GuardContext): Promise<Verdict<"block">[]> {
  const changes = context.isOn("discard-work") ? await context.changes() : [];
  if (changes.length > 0) await (await import("./unsaved/own-work.js")).rememberOwnWork(changes, context);
  return sweep(context);
}

interface ForbiddenChange extends Pick<Change, "path" | "absolutePath" | "kind">, Objection {
  /** A digest of what the file holds. Once a person has changed that, the file is theirs. */
  readonly content: string;
}

export function flaggedEarlier({ store }: GuardContext): ForbiddenChange[] {
  return store.get<ForbiddenChange[]>(FLAGGED) ?? [];
}

export async function forbiddenChanges(
  context: GuardContext,
  checks: readonly Check[] = FILE_CHECKS,
): Promise<ForbiddenChange[]> {
  const { sweep: settings } = context.options;
  if (!settings) return [];
  const all = await context.changes();
  const forbidden: ForbiddenChange[] = [];
  for (const change of all.filter(
    (each) => wasChangedByScript(each) && !matchesGlobs(each.path, settings.ignore),
  )) {
    const { path, absolutePath, kind } = change;
    const objections = await Promise.all(checks.map((check) => check(change, context, all)));
    for (const objection of objections.flatMap((each) => each ?? []))
      forbidden.push({
        path,
        absolutePath,
        kind,
        ...objection,
        content: contentMark(readText(absolutePath)),
      });
  }
  return forbidden;
}

async function sweep(context: GuardContext): Promise<Verdict<"block">[]> {
  const forbidden = await forbiddenChanges(context, [outsideTerritory, ...FILE_CHECKS]);
  if (forbidden.length === 0) return [];
  const flagged = [...flaggedEarlier(context), ...(await forbiddenChanges(context))];
  context.store.set(
    FLAGGED,
    uniqueBy(flagged, ({ absolutePath, rule }) => `${rule} ${absolutePath}`),
  );
  return [...groupBy(forbidden, ({ rule }) => rule)].map(([rule, own]) => refusalOf(own, rule));
}

function refusalOf(forbidden: readonly ForbiddenChange[], rule: string | undefined): Verdict<"block"> {
  const byReason = groupBy(forbidden, ({ reason }) => reason);
  const groups = [...byReason].flatMap(([reason, files]) => [
    `${reason}:`,
    ...firstOf(
      files.map(({ path, kind }) => `${path} (${kind})`),
      MOST_SHOWN,
    ).map((line) => indented(line)),
  ]);
  return block(
    [
      "A command changed files that are protected, or outside your territory. Nothing has been reverted.",
      ...groups,
      "Undo your own change, and keep any work of the user's in those files. Or explain to the user why it should stay.",
    ].join("\n"),
    { rule },
  );
}

async function outsideTerritory({ path, authors }: Change): Promise<Objection | undefined> {
  // A write that was named, and happened, has passed or was allowed by the user.
  if (authors.some(({ actor, named }) => named || actor.mayWrite({ path, kind: "write" }))) return undefined;
  const actor = authors[0]?.actor;
  return (
    actor && {
      rule: "territory",
      reason: `${whoIs(actor)}, and may write ${allowedGlobs(actor) || "nothing"}`,
    }
  );
}

async function inFrozenFolder(
  change: Change,
  context: GuardContext,
  all: readonly Change[],
): Promise<Objection | undefined> {
  if (!mayBeFrozen(change, context.options)) return undefined;
  const reason = await (await import("./freeze/sweep.js")).whyNotToChange(change, context, all);
  return reason ? { rule: "frozen-spec", reason } : undefined;
}

async function inProtectedFile(change: Change, context: GuardContext): Promise<Objection | undefined> {
  const matching = context.options.protect.filter(
    ({ files, generated }) => !generated && matchesGlobs(change.path, files),
  );
  const isCommitted =
    matching.some(({ existing }) => existing) &&
    change.kind !== "added" &&
    (!change.wasUncommitted || (await committedAmong([change], context)).length > 0);
  const binding = matching.filter(({ existing }) => !existing || isCommitted);
  const rule = binding.find(({ verdict }) => verdict !== "warn") ?? binding[0];
  return rule && { rule: rule.id, reason: `Protected${rule.reason ? ` (${rule.reason})` : ""}` };
}

/** Not the launcher or the settings, which `nerviz build` writes; nor what a formatter or an install does. */
async function inOwnConfig(change: Change, { options }: GuardContext): Promise<Objection | undefined> {
  if (!isOn("self-protection", options) || (change.setup !== "config" && change.setup !== "package"))
    return undefined;
  const [before, after] = [await change.previous(), readText(change.absolutePath)];
  const isChanged =
    change.setup === "package" ? losesEntries(before, after) : withoutLayout(before) !== withoutLayout(after);
  const rule = severityOf("self-protection", options) === "warn" ? "self-protection" : "sweep";
  return isChanged ? { rule, reason: "Part of Nerviz's config, which only the user changes" } : undefined;
}

function losesEntries(before: string | undefined, after: string | undefined): boolean {
  const [was, is] = [ourEntries(before), ourEntries(after)];
  return was.config !== is.config || Object.keys(was.packages).some((name) => !(name in is.packages));
}

function withoutLayout(text: string | undefined): string | undefined {
  return text?.replace(/[\s"',;]/g, "");
}
