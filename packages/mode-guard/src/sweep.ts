// What no parser could see before a call shows in the files at the end of the turn.
import { groupBy, readText, uniqueBy } from "@nerviz/basics";
import { firstOf, indented } from "@nerviz/basics/wording";
import { block, type Change, matchesGlobs, type Verdict } from "@nerviz/core";
import { mayBeFrozen } from "./freeze/folders.js";
import { contentMark } from "./freeze/rewritten.js";
import { ourEntries } from "./rules/self-protection.js";
import { isUnseen } from "./undo.js";
import { type GuardContext, isOn } from "./verdicts.js";
import { allowedGlobs, whoIs } from "./wording.js";

const MOST_SHOWN = 30;

type Check = (change: Change, context: GuardContext, all: readonly Change[]) => Promise<string | undefined>;

const FLAGGED = "flagged";
/** Each gives the reason why a file was nobody's to change. */
const FILE_CHECKS: readonly Check[] = [inFrozenFolder, inProtectedFile, inOwnConfig];

export async function endWork(context: GuardContext): Promise<Verdict<"block"> | undefined> {
  const changes = isOn("discard-work", context.options) ? await context.changes() : [];
  if (changes.length > 0) await (await import("./unsaved/own-work.js")).rememberOwnWork(changes, context);
  return sweep(context);
}

/** A change that was not its author's to make. */
interface Stray extends Pick<Change, "path" | "absolutePath" | "kind"> {
  readonly reason: string;
  /** A digest of what the file holds. Once a person has changed that, the file is theirs. */
  readonly content: string;
}

export function flaggedEarlier({ store }: GuardContext): Stray[] {
  return store.get<Stray[]>(FLAGGED) ?? [];
}

export async function straysAmongChanges(
  context: GuardContext,
  checks: readonly Check[] = FILE_CHECKS,
): Promise<Stray[]> {
  const { sweep: settings } = context.options;
  if (!settings) return [];
  const all = await context.changes();
  const strays: Stray[] = [];
  for (const change of all.filter((each) => isUnseen(each) && !matchesGlobs(each.path, settings.ignore))) {
    const { path, absolutePath, kind } = change;
    const reason = (await Promise.all(checks.map((check) => check(change, context, all)))).find(Boolean);
    if (reason)
      strays.push({
        path,
        absolutePath,
        kind,
        reason,
        content: contentMark(readText(absolutePath)),
      });
  }
  return strays;
}

async function sweep(context: GuardContext): Promise<Verdict<"block"> | undefined> {
  const strays = await straysAmongChanges(context, [outsideTerritory, ...FILE_CHECKS]);
  if (strays.length === 0) return undefined;
  const flagged = [...flaggedEarlier(context), ...(await straysAmongChanges(context))];
  context.store.set(
    FLAGGED,
    uniqueBy(flagged, ({ absolutePath }) => absolutePath),
  );
  const byReason = groupBy(strays, ({ reason }) => reason);
  const groups = [...byReason].flatMap(([reason, files]) => [
    `${reason}:`,
    ...firstOf(
      files.map(({ path, kind }) => `${path} (${kind})`),
      MOST_SHOWN,
    ).map((line) => indented(line)),
  ]);
  return block(
    [
      "A command changed files that were not its to change. Nothing has been reverted.",
      ...groups,
      "Undo your own change, and keep any work of the user's in those files. Or explain to the user why it should stay.",
    ].join("\n"),
  );
}

async function outsideTerritory({ path, authors }: Change): Promise<string | undefined> {
  // A write that was named, and happened, has passed or was allowed by the user.
  if (authors.some(({ actor, named }) => named || actor.mayWrite({ path, kind: "write" }))) return undefined;
  const actor = authors[0]?.actor;
  return actor && `${whoIs(actor)}, and may write ${allowedGlobs(actor) || "nothing"}`;
}

async function inFrozenFolder(
  change: Change,
  context: GuardContext,
  all: readonly Change[],
): Promise<string | undefined> {
  if (!mayBeFrozen(change, context.options)) return undefined;
  return (await import("./freeze/sweep.js")).whyNotToChange(change, context, all);
}

async function inProtectedFile({ path }: Change, { options }: GuardContext): Promise<string | undefined> {
  const rule = options.protect.find(({ files, generated }) => !generated && matchesGlobs(path, files));
  return rule && `Protected${rule.reason ? ` (${rule.reason})` : ""}`;
}

/** Not the launcher or the settings, which `nerviz build` writes; nor what a formatter or an install does. */
async function inOwnConfig(change: Change, { options }: GuardContext): Promise<string | undefined> {
  if (!isOn("self-protection", options) || (change.setup !== "config" && change.setup !== "package"))
    return undefined;
  const [before, after] = [await change.previous(), readText(change.absolutePath)];
  const isChanged =
    change.setup === "package" ? losesEntries(before, after) : withoutLayout(before) !== withoutLayout(after);
  return isChanged ? "Part of Nerviz's config, which only the user changes" : undefined;
}

function losesEntries(before: string | undefined, after: string | undefined): boolean {
  const [was, is] = [ourEntries(before), ourEntries(after)];
  return was.config !== is.config || Object.keys(was.packages).some((name) => !(name in is.packages));
}

function withoutLayout(text: string | undefined): string | undefined {
  return text?.replace(/[\s"',;]/g, "");
}
