import type { Files } from "../files.js";
import type { Findings } from "../findings.js";
import type { Options } from "../options.js";
import { UNKNOWN } from "../text.js";

/** The folder with the config and the branches. In a linked worktree or a submodule, `.git` is a file that names it. */
export function gitFolderOf(files: Files, { disk }: Findings): Files {
  const top = files.in(disk.holderOf(".git", files.cwd) ?? UNKNOWN);
  const own = top.in(/^gitdir: *(.+)/.exec(top.text(".git") ?? "")?.[1] ?? ".git");
  return own.in(own.text("commondir")?.trim());
}

/** Where `git checkout` would put the `--` that was left out. A name that is both a branch and a path is the branch. */
export function impliedSeparator({ words: [first] }: Options, files: Files, findings: Findings): number {
  if (first === undefined || /^[.:/]|[*?]|\/$/.test(first)) return 0;
  if (!files.kind(first)) return 1;
  const folder = gitFolderOf(files, findings);
  const ref = `refs/heads/${first}`;
  return folder.kind(ref) === "file" || folder.text("packed-refs")?.includes(` ${ref}\n`) ? 1 : 0;
}
