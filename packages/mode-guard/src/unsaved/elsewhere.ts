// Whether the content of a file that is about to go exists in some other place.
import { posix } from "node:path";
import { among, groupBy, isWithin, namesIn, pathFrom, readText } from "@nerviz/basics";
import type { GitCall, ShellEvent } from "@nerviz/core";
import { filesToCommit, Git, statusOf } from "@nerviz/git";
import type { GuardContext } from "../verdicts.js";
import { blobOnDisk } from "./commits.js";
import type { Uncommitted } from "./files.js";
import { savesToStash, stashesUntracked } from "./git.js";

const MAX_COMPARED = 100;
const RECENT = [
  "HEAD",
  "HEAD~1",
  "HEAD~2",
  "MERGE_HEAD",
  "ORIG_HEAD",
  "CHERRY_PICK_HEAD",
  "REBASE_HEAD",
  "stash",
  "stash^3",
];

/** What the programs of the line up to a step have put somewhere safe. */
export async function savedBefore(
  step: number,
  shell: ShellEvent,
  context: GuardContext,
): Promise<(file: Uncommitted) => boolean> {
  const earlier = shell.programs.slice(0, step).filter(({ within }) => within !== "remote");
  const calls = earlier.flatMap(({ git }) => git ?? []);
  const git = (call: GitCall): Git => new Git(context.run, call.cwd ?? shell.cwd);
  const saved = new Set<string>();
  for (const [index, call] of calls.entries()) {
    if (call.command === "commit" && earlier.some(({ git, commits }) => commits && git === call)) {
      const files = await filesToCommit(git(call), calls.slice(0, index + 1));
      for (const { absolutePath, stagedBlob } of files) if (!stagedBlob) saved.add(absolutePath);
    } else if (savesToStash(call) && !call.options["keep-index"] && !call.options.staged) {
      const [top, paths] = [
        await git(call).top(),
        [...(call.operands[0] === "push" ? call.operands.slice(1) : []), ...call.paths],
      ];
      const status = await statusOf(git(call), paths, {
        untracked: stashesUntracked(call) ? "all" : "no",
      }).catch(() => undefined);
      for (const { path } of status?.entries ?? []) saved.add(`${top}/${path}`);
    } else if (call.command === "stash" && among("pop drop clear", call.operands[0] ?? "")) saved.clear();
  }
  const copies = shell.reads
    .filter((read) => read.copiedTo !== undefined && (read.step ?? 0) < step)
    .map(({ absolutePath }) => absolutePath);
  const archived = earlier
    .slice(0, -1)
    .filter(
      ({ name, argv }) => name === "zip" || (name === "tar" && /^(-?[a-z]*c|--create)/.test(argv[1] ?? "")),
    )
    .flatMap(({ argv, cwd = "/" }) => argv.slice(2).map((word) => pathFrom(cwd, word)));
  return ({ absolutePath }) =>
    saved.has(absolutePath) || [...copies, ...archived].some((path) => isWithin(path, absolutePath));
}

/** Drops the files whose content a recent commit has under the same name, as after `git checkout main -- file`. */
export async function notInAnyCommit(
  files: readonly Uncommitted[],
  { run }: GuardContext,
): Promise<Uncommitted[]> {
  const lists = [...groupBy(files, ({ top }) => top)].map(async ([top, inside]) => {
    if (top === undefined || inside.length > MAX_COMPARED) return inside;
    const git = new Git(run, top);
    const tips = await git.lines(
      "for-each-ref",
      "--sort=-committerdate",
      "--count=30",
      "--format=%(objectname)",
    );
    const names = inside.flatMap(({ absolutePath }) =>
      [...RECENT, ...tips].map((commit) => `${commit}:${posix.relative(top, absolutePath)}\n`),
    );
    const found = await git.feed(names.join(""), "cat-file", "--batch-check=%(objectname)").catch(() => "");
    const blobs = new Set(found.match(/^[\da-f]+$/gm));
    const [like = ""] = blobs;
    const isHeld = (blob: string | undefined): boolean => blob !== undefined && blobs.has(blob);
    return inside.filter(({ absolutePath, stagedBlob }) => {
      const isGone = readText(absolutePath) === undefined && stagedBlob !== undefined;
      return (
        !(isGone || isHeld(blobOnDisk(absolutePath, like))) ||
        (stagedBlob !== undefined && !isHeld(stagedBlob))
      );
    });
  });
  return (await Promise.all(lists)).flat();
}

/** An env file is often a copy: of its example, of a sibling, or of the main checkout's. */
export function isCopy(
  file: string,
  isGoing: (file: string) => boolean,
  { root, locate }: GuardContext,
): boolean {
  const siblings = namesIn(posix.dirname(file))
    .filter((name) => /env|vars/i.test(name))
    .map((name) => `${posix.dirname(file)}/${name}`);
  return [...siblings, pathFrom(root, locate(file).path)].some(
    (other) => !isGoing(other) && keepsLinesOf(file, readText(other)),
  );
}

export function keepsLinesOf(file: string, text: string | undefined): boolean {
  const linesOf = (whole: string): string[] =>
    whole
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  const kept = new Set(linesOf(text ?? ""));
  return text !== undefined && linesOf(readText(file) ?? "").every((line) => kept.has(line));
}
