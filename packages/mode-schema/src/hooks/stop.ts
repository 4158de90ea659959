import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { Change, Context, Finding, Location, Verdict } from "@nerviz/core";
import { type Checked, checkContent, checkFile } from "../check.js";
import { type Fault, findingsIn, isError } from "../fault.js";
import { checkClassed, memberOf } from "../graph/members.js";
import type { Options } from "../options.js";
import { listedModules } from "../plugins/hooks-file.js";
import { subjectOf } from "../subject.js";
import { type Named, namedKey } from "./named.js";
import { newFaults, notAmong } from "./new-faults.js";
import { fingerprinted, refusal } from "./wording.js";

interface Changed {
  readonly change: Change;
  readonly before: Checked | undefined;
}

export async function judgeStop(
  changes: readonly Change[],
  context: Context<Options>,
): Promise<Verdict<"block"> | undefined> {
  const changed = (await Promise.all(changes.map((change) => withEarlierText(change, context)))).flat();
  const followed = context.watched(() => changed.flatMap((file) => judgeChanged(file, changed, context)));
  const errors = [...followed, ...(await judgeUnfollowed(changes, changed, context))].filter(
    (each) => isError(each) && !context.wasAllowed(fingerprinted(each)),
  );
  return errors.length > 0
    ? refusal("This turn left faults in the client's files. Correct them.", errors)
    : undefined;
}

/** Nothing where the earlier text is lost: an old fault could not be told from a new one. */
async function withEarlierText(change: Change, { options, watched }: Context<Options>): Promise<Changed[]> {
  const subject = subjectOf(change, options);
  if (!subject) return [];
  if (change.kind === "added") return [{ change, before: undefined }];
  const previous = await change.previous();
  return previous === undefined
    ? []
    : [{ change, before: watched(() => checkContent(subject, previous, options)) }];
}

function judgeChanged(
  { change, before }: Changed,
  all: readonly Changed[],
  context: Context<Options>,
): Finding[] {
  const after = onDisk(change, context.options);
  if (!after) return [];
  const movedFrom = all.find(
    (file) => file.change.kind === "deleted" && file.before?.text === after.text,
  )?.before;
  const faults = [
    ...newFaults(after, before ?? movedFrom),
    ...(change.kind === "added" ? checkNewMember(after, context) : []),
  ];
  const modules = newModules(after, before, change.root, context.options).filter(
    ({ path }) => !all.some((file) => file.change.path === path),
  );
  return [{ ...after, faults }, ...modules].flatMap((file) => findingsIn(file.path, file.faults));
}

/** The files that a call named, and of which core has no earlier text. */
async function judgeUnfollowed(
  changes: readonly Change[],
  judged: readonly Changed[],
  context: Context<Options>,
): Promise<Finding[]> {
  const named = context.store
    .list<Named>(namedKey(context))
    .filter(({ path }, index, all) => all.findIndex((each) => each.path === path) === index)
    .filter(({ path }) => !judged.some(({ change }) => change.path === path));
  const errors = context.watched(() => named.flatMap((file) => judgeNamed(file, context))).filter(isError);
  // A file that git sees and that is no change has its faults from a pull, or from the user.
  const seen = errors.length > 0 ? await context.files() : [];
  return errors.filter(
    ({ path = "" }) => !seen.includes(path) || changes.some((change) => change.path === path),
  );
}

function judgeNamed({ known, ...location }: Named, context: Context<Options>): Finding[] {
  const after = onDisk({ ...context.locate(location.absolutePath), ...location }, context.options);
  if (!after) return [];
  return findingsIn(
    after.path,
    known ? notAmong(after.faults, known) : [...after.faults, ...checkNewMember(after, context)],
  );
}

function checkNewMember(file: Checked, context: Context<Options>): Fault[] {
  const member = memberOf(file);
  return member ? checkClassed(member, context) : [];
}

/** A file that was there already becomes a module once hooks.json lists it. */
function newModules(after: Checked, before: Checked | undefined, root: string, options: Options): Checked[] {
  if (after.kind !== "hooks") return [];
  const known = listedModules(after.home, before?.text ?? "");
  return listedModules(after.home, after.text)
    .filter((file) => !known.includes(file))
    .flatMap((absolutePath) => {
      const path = join(after.path, relative(after.absolutePath, absolutePath)).replaceAll("\\", "/");
      return onDisk({ path, absolutePath, root }, options) ?? [];
    });
}

function onDisk(location: Location, options: Options): Checked | undefined {
  const subject = existsSync(location.absolutePath) ? subjectOf(location, options) : undefined;
  return subject && checkFile(subject, options);
}
