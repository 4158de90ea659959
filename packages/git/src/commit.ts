// Worked out from the status alone, because trying it would mean writing the index.

import { pathFrom } from "@nerviz/basics";
import type { Git } from "./git.js";
import { type StatusEntry, statusOf } from "./status.js";

/** One git command of a command line, as a mode's `program.git` gives it. */
export interface GitStep {
  readonly command: string;
  readonly cwd: string | undefined;
  readonly options: Readonly<Record<string, readonly string[]>>;
  readonly operands: readonly string[];
  readonly paths: readonly string[];
}

export interface StagedFile {
  readonly absolutePath: string;
  readonly headBlob: string | undefined;
  /** Set for a partly staged file, whose committed content is not the one on disk. */
  readonly stagedBlob?: string;
}

type Files = Map<string, StagedFile>;
type Effect = (step: GitStep, files: Files, list: Lister, git: Git) => Promise<void>;
type Lister = (step: GitStep, pathspecs: readonly string[]) => Promise<(StatusEntry & StagedFile)[]>;

const add: Effect = async (step, files, list) => {
  const { options } = step;
  const isForAll = options.all || options.update || options["pathspec-from-file"];
  if (options["dry-run"] || options["intent-to-add"] || (!isForAll && pathspecsOf(step).length === 0)) return;
  // An argument that only the shell can resolve may name any file.
  const pathspecs = pathspecsOf(step).some((each) => /[$`]/.test(each)) ? [] : pathspecsOf(step);
  for (const { absolutePath, headBlob, worktree } of await list(step, pathspecs)) {
    if (!(options.update && worktree === "untracked")) files.set(absolutePath, { absolutePath, headBlob });
  }
};

const unstage: Effect = async (step, files, list) => {
  for (const { absolutePath } of await list(step, pathspecsOf(step))) files.delete(absolutePath);
};

/** Its first operand may be a commit. */
const reset: Effect = async (step, files, list, git) => {
  const [first, ...operands] = step.operands;
  const isRevision = first === "HEAD" || (first && (await git.commit(first)));
  await unstage(isRevision ? { ...step, operands } : step, files, list, git);
};

const commit: Effect = async (step, files, list) => {
  const pathspecs = pathspecsOf(step);
  if (pathspecs.length === 0 && !step.options.all) return;
  const taken = (await list(step, pathspecs)).filter(
    ({ absolutePath, worktree }) => worktree !== "untracked" || files.has(absolutePath),
  );
  if (pathspecs.length > 0 && !step.options.include) files.clear();
  for (const { absolutePath, headBlob } of taken) files.set(absolutePath, { absolutePath, headBlob });
};

const onlyWith =
  (holds: (options: GitStep["options"]) => unknown, effect: Effect): Effect =>
  async (step, ...rest) =>
    holds(step.options) ? effect(step, ...rest) : undefined;

const EFFECTS: Readonly<Record<string, Effect>> = {
  add,
  commit,
  rm: unstage,
  reset: onlyWith((options) => !options.soft, reset),
  restore: onlyWith((options) => options.staged, unstage),
};

/**
 * The files that the last of the steps, a commit, would hold after those before it. A deleted file is among
 * them. `written` are files that the command line itself writes first. Nothing outside a repository.
 */
export async function filesToCommit(
  git: Git,
  steps: readonly GitStep[],
  written: readonly string[] = [],
): Promise<StagedFile[]> {
  const gitFor = (step: GitStep | undefined): Git => git.in(step?.cwd ?? git.cwd);
  const last = steps.at(-1);
  const top = await gitFor(last).top();
  if (!last || top === undefined) return [];
  const list: Lister = async (step, pathspecs) => {
    if (step.cwd !== last.cwd && (await gitFor(step).top()) !== top) return [];
    const withIgnored = step.command !== "commit" && step.options.force !== undefined;
    const { entries } = await statusOf(gitFor(step), pathspecs, {
      ignored: withIgnored ? "traditional" : "no",
    });
    const listed = entries.map((entry) => ({ ...entry, absolutePath: `${top}/${entry.path}` }));
    const folders = pathspecs.length > 0 ? pathspecs.map((each) => pathFrom(gitFor(step).cwd, each)) : [top];
    const coming = written.filter(
      (file) =>
        folders.some((folder) => `${file}/`.startsWith(`${folder}/`)) &&
        !listed.some(({ absolutePath }) => absolutePath === file),
    );
    return [
      ...listed,
      ...(await Promise.all(coming.map((file) => entryOnceWritten(git.in(top), file, withIgnored)))).flat(),
    ];
  };

  const files: Files = new Map();
  for (const { absolutePath, headBlob, indexBlob, isStaged, worktree } of await list(last, [])) {
    // With no blob and a file on disk, this is `git rm --cached`: the content stays out.
    if (!isStaged || worktree === "untracked") continue;
    files.set(absolutePath, {
      absolutePath,
      headBlob,
      stagedBlob: worktree === "same" ? undefined : indexBlob,
    });
  }
  for (const step of steps) {
    if (Object.hasOwn(EFFECTS, step.command) && (step === last || step.command !== "commit")) {
      // A pathspec that git rejects here would end the real command too.
      await EFFECTS[step.command]?.(step, files, list, gitFor(step)).catch(() => undefined);
    }
  }
  return [...files.values()];
}

async function entryOnceWritten(
  git: Git,
  absolutePath: string,
  withIgnored: boolean,
): Promise<(StatusEntry & StagedFile)[]> {
  const path = absolutePath.slice(git.cwd.length + 1);
  if (!withIgnored && (await git.answer("check-ignore", "--", path))) return [];
  const headBlob = await git.answer("rev-parse", "--verify", "--quiet", `HEAD:${path}`);
  const worktree = headBlob ? "differs" : "untracked";
  return [{ path, absolutePath, headBlob, indexBlob: headBlob, isStaged: false, worktree }];
}

function pathspecsOf({ operands, paths }: GitStep): string[] {
  return [...operands, ...paths];
}
