// What each of git's discarding commands would take.
import { lookUp, pathFrom } from "@nerviz/basics";
import { code, plural } from "@nerviz/basics/wording";
import type { GitCall } from "@nerviz/core";
import { type Git, type StatusEntry, statusOf, TRUNK_NAMES } from "@nerviz/git";
import { branchAfter } from "../rules/branches.js";
import type { GuardContext } from "../verdicts.js";
import { countOnlyIn, unappliedIn, unmergedIn } from "./commits.js";
import { fileOf, type Uncommitted, type UnsavedWork, uncommittedUnder } from "./files.js";

interface Scene {
  readonly git: Git;
  readonly top: string;
  /** The git calls of the command line before this one. */
  readonly earlier: readonly GitCall[];
  readonly context: GuardContext;
}

type LossFinder = (call: GitCall, scene: Scene) => Promise<Partial<UnsavedWork>>;

const LOSS_FINDERS: Readonly<Record<string, LossFinder>> = {
  async reset({ operands: [target = "HEAD"] }, scene) {
    const { git, earlier, context } = scene;
    const switchedTo = earlier.map(branchAfter).findLast((name) => name !== undefined);
    const branch =
      switchedTo === "-"
        ? await git.answer("rev-parse", "--abbrev-ref", "@{-1}")
        : (switchedTo ?? (await git.branch()));
    // The line has not run yet, so HEAD is still on the branch that it leaves.
    const tip = switchedTo === undefined ? "HEAD" : `refs/heads/${branch}`;
    const goal =
      switchedTo === undefined ? target : target.replace(/^(HEAD\b|@(?!\{)|(?=@\{))/, branch ?? "");
    const keepers = [goal, `--exclude=${branch}`, "--branches", "--tags", "--remotes"];
    const canLose = !earlier.some(keepsCommits) && (await git.commit(goal)) && (await git.commit(tip));
    const count = canLose ? await countOnlyIn(git, [tip], keepers, context) : 0;
    return {
      files: await overwritten([], target, scene),
      others: count > 0 ? [plural(count, "unpushed commit")] : [],
    };
  },
  checkout: async (call, scene) => ({
    files: await overwritten(
      pathspecsOf(call.paths),
      call.operands[0] ?? (call.paths.length > 0 ? undefined : "HEAD"),
      scene,
    ),
  }),
  switch: async ({ operands: [target = "HEAD"] }, scene) => ({ files: await overwritten([], target, scene) }),
  restore: async ({ options, operands, paths }, scene) => ({
    files: await overwritten(
      pathspecsOf([...operands, ...paths]),
      options.source?.[0] ?? (options.staged && "HEAD"),
      scene,
    ),
  }),
  rm: async ({ operands, paths }, scene) => {
    const files = await overwritten(pathspecsOf([...operands, ...paths]), "HEAD", scene);
    return { files: files.filter(({ state }) => state === "edited") };
  },

  async clean({ options, operands, paths }, { git, context }) {
    const pathspecs = pathspecsOf([...operands, ...paths]);
    const scope = options.X ? ["--ignored", "--exclude-standard"] : options.x ? [] : ["--exclude-standard"];
    const excludes = (options.exclude ?? []).map((pattern) => `--exclude=${pattern}`);
    const listed = await git.lines(
      "ls-files",
      "-z",
      "--others",
      "--directory",
      ...scope,
      ...excludes,
      "--",
      ...pathspecs,
    );
    const taken = listed.filter((name) => options.d || pathspecs.length > 0 || !name.endsWith("/"));
    const { files } = await uncommittedUnder(
      taken.map((name) => pathFrom(git.cwd, name)),
      context,
    );
    const isTaken = ({ state }: Uncommitted): boolean =>
      state === "ignored" ? Boolean(options.x ?? options.X) : state === "untracked" && !options.X;
    return { files: files.filter(isTaken) };
  },

  async stash({ operands: [verb, name = "0"] }, scene) {
    const { git, earlier } = scene;
    const pushed = earlier.findLast(({ command }) => command === "stash");
    const isFresh = pushed !== undefined && savesToStash(pushed);
    const dirty = isFresh
      ? (await statusOf(git, [], { untracked: stashesUntracked(pushed) ? "all" : "no" })).entries
      : [];
    const stashes =
      verb === "clear"
        ? await git.lines("stash", "list", "--format=%gd")
        : dirty.length > 0
          ? []
          : [name.replace(/^\d+$/, "stash@{$&}")];
    const others = await Promise.all(stashes.map((stash) => unappliedIn(git, stash)));
    return { files: dirty.map((entry) => fileOf(entry, scene.top)), others: others.flat() };
  },

  async branch({ operands, paths }, { git, earlier, context }) {
    const names = [...operands, ...paths];
    if (names.some(isUnresolved))
      return { others: [`the commits of ${code(names.join(" "))}, if they are not merged`] };
    const current = earlier.map(branchAfter).findLast(Boolean) ?? (await git.branch());
    const made = earlier.flatMap(({ command, operands: [name, start] }) =>
      command === "merge" ? [name] : command === "branch" ? [start] : [],
    );
    if (made.some((name) => name !== undefined && names.includes(name))) return {};
    const kept = [current ?? "HEAD", ...TRUNK_NAMES].filter((name) => !names.includes(name));
    const lost = await Promise.all(
      names.map((name) => unmergedIn(git, name, [...kept, "--remotes", "--tags"], context)),
    );
    return { others: lost.flat() };
  },

  async worktree({ operands: [, path = ""] }, { git, context }) {
    if (isUnresolved(path)) return { others: [`the uncommitted work in ${code(path)}`] };
    const folder = context.locate(pathFrom(git.cwd, path));
    const all = (await git.lines("worktree", "list", "--porcelain")).flatMap(
      (line) => /^worktree (.+)/.exec(line)?.[1] ?? [],
    );
    const found =
      all.find((each) => each === folder.absolutePath) ?? all.find((each) => each.endsWith(`/${path}`));
    return found === undefined ? {} : uncommittedUnder([found], context);
  },
};

export async function takenBy(call: GitCall, scene: Scene): Promise<UnsavedWork> {
  // A pathspec that git rejects here would end the real command too.
  const taken = await lookUp(LOSS_FINDERS, call.command)?.(call, scene).catch(
    (): Partial<UnsavedWork> => ({}),
  );
  return { files: [], others: [], ...taken };
}

/** It pushes, or makes a branch or a tag. */
function keepsCommits({ command, operands, options }: GitCall): boolean {
  if (options.delete || options.list) return false;
  if (options.b ?? options.create) return true;
  return command === "push" || ((command === "branch" || command === "tag") && operands.length > 0);
}

export function savesToStash({ command, operands: [verb = "push"] }: GitCall): boolean {
  return command === "stash" && (verb === "push" || verb === "save");
}

export function stashesUntracked({ options }: GitCall): boolean {
  return Boolean(options["include-untracked"] ?? options.all);
}

/** The files that take the content of a commit, or with no `source`, that of the index. */
async function overwritten(
  pathspecs: readonly string[],
  source: string | undefined,
  { git, top }: Scene,
): Promise<Uncommitted[]> {
  const { entries } = await statusOf(git, pathspecs);
  const untracked = entries.filter(({ worktree }) => worktree === "untracked").map(({ path }) => path);
  const isAsked = source !== undefined && untracked.length > 0;
  const inSource = new Set(
    isAsked ? await git.in(top).lines("ls-tree", "-r", "-z", "--name-only", "--end-of-options", source) : [],
  );
  const isTaken = ({ path, worktree }: StatusEntry): boolean =>
    worktree === "untracked" ? inSource.has(path) : source !== undefined || worktree === "differs";
  return entries
    .filter(isTaken)
    .map((entry) => ({ ...fileOf(entry, top), ...(source === undefined && { stagedBlob: undefined }) }));
}

/** An argument that only the shell can resolve may name any file. */
function pathspecsOf(words: readonly string[]): readonly string[] {
  return words.some(isUnresolved) ? [] : words;
}

function isUnresolved(word: string): boolean {
  return /[$`…]/.test(word);
}
