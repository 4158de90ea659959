// One question for git and for files alike: would this lose something that exists nowhere else, and is not the
// agent's own work? Loaded only for a call that destroys something.
import { posix } from "node:path";
import { foldersUpFrom, isWithin, linkStatsOf, once, pathFrom, uniqueBy } from "@nerviz/basics";
import { code, listOf } from "@nerviz/basics/wording";
import type { Program, ShellEvent, WriteEvent } from "@nerviz/core";
import { Git } from "@nerviz/git";
import { isSecretFile } from "../secrets/files.js";
import { isNamedBy } from "../secrets/search.js";
import { byRule, type GuardContext, type Refusal } from "../verdicts.js";
import { isDisposable } from "./disposable.js";
import { isCopy, keepsLinesOf, notInAnyCommit, savedBefore } from "./elsewhere.js";
import { standingOf, type Uncommitted, type UnsavedWork, uncommittedUnder } from "./files.js";
import { takenBy } from "./git.js";
import { ownership } from "./own-work.js";
import { discards } from "./suspects.js";

const STATES = {
  edited: "uncommitted changes",
  untracked: "never committed",
  ignored: "ignored by git",
} as const;

interface Threat extends UnsavedWork {
  /** How many of the line's programs have started by then. */
  readonly step: number;
  /** git takes back all of a file's uncommitted changes, so there only this turn's work is the agent's to drop. */
  readonly isByGit: boolean;
}

export async function judgeLosses(
  writes: readonly WriteEvent[],
  shell: ShellEvent | undefined,
  context: GuardContext,
): Promise<Refusal> {
  const threats = [
    await threatFrom(writes, shell, context),
    ...(shell ? await gitThreats(shell, context) : []),
  ];
  const going = new Set(threats.flatMap(({ files }) => files.map(({ absolutePath }) => absolutePath)));
  const owners = once(() => ownership(context));
  const lost: string[] = [];
  for (const { files, others, step, isByGit } of threats) {
    const valuable = files.filter((file) => isValuable(file, going, context));
    const isSaved = shell && valuable.length > 0 ? await savedBefore(step, shell, context) : undefined;
    const foreign: Uncommitted[] = [];
    for (const file of valuable.filter((each) => !isSaved?.(each))) {
      const since = await (await owners())(file.absolutePath);
      if (since === undefined || (isByGit && since !== context.session.turn)) foreign.push(file);
    }
    const unique = await notInAnyCommit(foreign, context);
    lost.push(...unique.map((file) => describe(file, context)), ...others);
  }
  if (lost.length === 0) return undefined;
  const overwrites = writes.some(({ kind }) => kind === "write");
  return byRule(
    "discard-work",
    context.options,
    `This would lose work that exists nowhere else: ${listOf(lost)}.`,
    `If it may still be wanted, commit, stash or copy it first.${overwrites ? " To change a part of a file, edit or append to it." : ""}`,
  );
}

async function threatFrom(
  all: readonly WriteEvent[],
  shell: ShellEvent | undefined,
  context: GuardContext,
): Promise<Threat> {
  const read = new Set(shell?.reads.map(({ absolutePath }) => absolutePath));
  const folders = new Set(all.filter(({ kind }) => kind === "rmdir").map(({ absolutePath }) => absolutePath));
  // A file that is rewritten from its own content is edited.
  const isEdit = (write: WriteEvent): boolean =>
    write.kind === "write" &&
    (read.has(write.absolutePath) || keepsLinesOf(write.absolutePath, write.content) || isToolEdit(write));
  const writes = all.filter(
    (write) =>
      !foldersUpFrom(posix.dirname(write.absolutePath)).some((folder) => folders.has(folder)) &&
      !isEdit(write),
  );
  const searches = writes.filter(({ names }) => names);
  const whole = new Set(writes.filter(({ names }) => !names).map(({ absolutePath }) => absolutePath));
  const { files, others } = await uncommittedUnder([...whole], context);
  // A search takes single files, and never a repository's history.
  const searched = await uncommittedUnder(
    searches.map(({ absolutePath }) => absolutePath),
    context,
  );
  const isHit = ({ absolutePath: file }: Uncommitted): boolean =>
    searches.some(
      ({ absolutePath, names = [] }) =>
        isWithin(absolutePath, file) && isNamedBy(names, posix.relative(absolutePath, file)),
    );
  const step = Math.min(...writes.map((write) => write.step ?? 0), shell?.programs.length ?? 0);
  const taken = uniqueBy([...files, ...searched.files.filter(isHit)], ({ absolutePath }) => absolutePath);
  return { files: taken, others, step, isByGit: false };
}

/** An edit that does not apply changes nothing. */
function isToolEdit({ via, content }: WriteEvent): boolean {
  return via === "tool" && content === undefined;
}

async function gitThreats({ programs }: ShellEvent, context: GuardContext): Promise<Threat[]> {
  const threats: Threat[] = [];
  for (const [step, { git: call }] of programs.entries()) {
    if (!discards(call)) continue;
    const folders = call.cwd === undefined ? foldersAfter(programs.slice(0, step + 1)) : [call.cwd];
    if (folders.length === 0) {
      const others = [`what ${code(`git ${call.command}`)} finds in a folder that Nerviz cannot look at`];
      threats.push({ files: [], others, step, isByGit: true });
    }
    const earlier = programs.slice(0, step).flatMap(({ git }) => (git && git.cwd === call.cwd ? git : []));
    for (const folder of folders.filter((each) => !context.isScratch(context.locate(each).path))) {
      const git = new Git(context.run, folder);
      const top = await git.top();
      // A stash that is dropped has saved nothing.
      const from = call.command === "stash" ? 0 : step;
      if (top !== undefined)
        threats.push({ ...(await takenBy(call, { git, top, earlier, context })), step: from, isByGit: true });
    }
  }
  return threats;
}

/** After a `cd` that may fail, the last program runs in the one folder or the other. */
function foldersAfter(programs: readonly Program[]): string[] {
  const { argv = [], cwd, unresolved = [] } = programs.findLast(({ name }) => name === "cd") ?? {};
  const isPlain = cwd !== undefined && unresolved.length === 0 && !programs.at(-1)?.argv.includes("-C");
  return isPlain && !programs.at(-1)?.within ? [cwd, pathFrom(cwd, argv.at(-1) ?? "")] : [];
}

function isValuable(file: Uncommitted, going: ReadonlySet<string>, context: GuardContext): boolean {
  const { absolutePath, top, state, stagedBlob } = file;
  const stats = linkStatsOf(absolutePath);
  if (stagedBlob) return true;
  if (!stats?.isFile() || stats.size === 0) return false;
  if (state === "edited") return true;
  const { path } = context.locate(absolutePath);
  const base = [top, context.root, context.locate("~").absolutePath].find(
    (folder) => folder && isWithin(folder, absolutePath),
  );
  const isSecret = isSecretFile(path, context.options);
  if (isDisposable(absolutePath, base ?? "/", standingOf(file), isSecret)) return false;
  if (isSecret) return !isCopy(absolutePath, (other) => going.has(other), context);
  // git cannot say who wrote an ignored file, but one that is as young as the turn is a program's output.
  return state !== "ignored" || context.session.turn === 0 || stats.birthtimeMs < context.session.turn;
}

function describe({ absolutePath, top, state }: Uncommitted, { locate }: GuardContext): string {
  return `${locate(absolutePath).path} (${top === undefined ? "in no repository" : STATES[state]})`;
}
