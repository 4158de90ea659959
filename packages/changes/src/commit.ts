import { posix } from "node:path";
import { linkStatsOf, once, readText, uniqueBy } from "@nerviz/basics";
import type { CommitFile, ShellEvent } from "@nerviz/core";
import { ProjectPaths } from "@nerviz/core/engine";
import { filesToCommit, type Git, type StagedFile } from "@nerviz/git";
import { gitIn, type Surroundings } from "./surroundings.js";

/** What the commit at `index` of a command's programs would hold. */
export async function commitFiles(
  shell: ShellEvent,
  index: number,
  engine: Surroundings,
): Promise<CommitFile[]> {
  const paths = new ProjectPaths(engine);
  const programs = shell.programs.slice(0, index + 1).filter(({ within }) => within !== "remote");
  const steps = programs.flatMap(({ git }) => git ?? []);
  const git = gitIn(steps.at(-1)?.cwd ?? shell.cwd, engine);
  const earlier = shell.writes.filter(({ step = 0 }) => step <= index);
  const writes = new Map(earlier.map((write) => [write.absolutePath, write]));
  const pathsOf = (kind: string): string[] =>
    earlier.flatMap((write) => (write.kind === kind ? write.absolutePath : []));

  const staged = await filesToCommit(git, steps, pathsOf("write"));
  const all = uniqueBy(
    [...staged, ...(await trackedAmong(pathsOf("delete"), git))],
    (file) => file.absolutePath,
  );
  const merged = once(() => git.commit("MERGE_HEAD"));
  const mergedIn = async (absolutePath: string): Promise<string | undefined> => {
    const commit = await merged();
    const path = commit && posix.relative((await git.top()) ?? git.cwd, absolutePath);
    return commit && git.checkedOut(`${commit}:${path}`, absolutePath).catch(() => undefined);
  };
  return all.flatMap(({ absolutePath, headBlob, stagedBlob }): CommitFile[] => {
    const write = writes.get(absolutePath);
    const isThere = stagedBlob !== undefined || (write ? write.kind === "write" : linkStatsOf(absolutePath));
    if (!isThere && headBlob === undefined) return [];
    const unstaged = (): string | undefined => (write ? write.content : readText(absolutePath));
    const file: CommitFile = {
      ...paths.place(absolutePath),
      kind: isThere ? (headBlob ? "modified" : "added") : "deleted",
      source: stagedBlob ? "index" : write ? "command" : "disk",
      content: async () => (stagedBlob ? git.checkedOut(stagedBlob, absolutePath) : unstaged()),
      // In a merge, a file that is as the other side has it brings nothing new.
      async previous() {
        const theirs = await mergedIn(absolutePath);
        if (theirs !== undefined && theirs === (await file.content())) return theirs;
        return headBlob && git.checkedOut(headBlob, absolutePath);
      },
    };
    return [file];
  });
}

/** Clearing away a scratch file changes no commit. */
async function trackedAmong(files: readonly string[], git: Git): Promise<StagedFile[]> {
  const top = files.length > 0 ? await git.top() : undefined;
  if (top === undefined) return [];
  const wanted = new Set(files);
  return (await git.in(top).lines("ls-tree", "-r", "-z", "HEAD")).flatMap((line) => {
    const [, headBlob, path] = /^\d+ blob (\w+)\t(.*)/.exec(line) ?? [];
    return wanted.has(`${top}/${path}`) ? { absolutePath: `${top}/${path}`, headBlob } : [];
  });
}
