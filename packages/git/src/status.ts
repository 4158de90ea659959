import { blobId, type Git } from "./git.js";

export interface Status {
  /** Nothing before the first commit. */
  readonly head: string | undefined;
  readonly entries: readonly StatusEntry[];
  /** What git does not look into: repositories of their own, and with `ignored: "matching"`, ignored folders. */
  readonly folders: readonly { readonly path: string; readonly isIgnored: boolean }[];
}

/** A file that differs between `HEAD`, the index and the working tree. */
export interface StatusEntry {
  /** From the top of the working tree. */
  readonly path: string;
  readonly headBlob: string | undefined;
  readonly indexBlob: string | undefined;
  readonly isStaged: boolean;
  readonly isIgnored?: boolean;
  /** How the working tree stands to the index. */
  readonly worktree: "same" | "differs" | "untracked" | "conflict";
}

const FLAGS = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames"];
const HEAD_LINE = /^# branch\.oid (?:\(initial\)|(\w+))/;
/** How many fields come before the path, by a line's first sign. See git-status(1). */
const FIELDS: Readonly<Record<string, number>> = { "1": 8, u: 10, "?": 1, "!": 1 };

export interface StatusScope {
  readonly untracked?: "all" | "no";
  /** As git's `--ignored`. */
  readonly ignored?: "no" | "traditional" | "matching";
}

export async function statusOf(
  git: Git,
  pathspecs: readonly string[] = [],
  { untracked = "all", ignored = "no" }: StatusScope = {},
): Promise<Status> {
  const scope = [`--untracked-files=${untracked}`, `--ignored=${ignored}`, "--ignore-submodules=all"];
  const output = await git.output("status", ...FLAGS, ...scope, "--", ...pathspecs);
  const head = HEAD_LINE.exec(output);
  if (!head)
    throw new Error("git status lists more files than can be read. Add the generated ones to .gitignore");
  const entries = new Map<string, StatusEntry>();
  for (const entry of output.split("\0").flatMap(entryOf)) {
    // After `git rm --cached` a file is listed twice: as deleted, and as untracked.
    const earlier = entries.get(entry.path);
    entries.set(entry.path, earlier ? { ...earlier, worktree: entry.worktree } : entry);
  }
  const folders = [...output.matchAll(/(?<=\0)([?!]) ([^\0]+)\/\0/g)].map(([, sign, path = ""]) => ({
    path,
    isIgnored: sign === "!",
  }));
  return { head: head[1], entries: [...entries.values()], folders };
}

function entryOf(line: string): StatusEntry[] {
  const fields = line.split(" ");
  const [sign = "", states = ""] = fields;
  const count = FIELDS[sign];
  // A name that ends in a slash is a repository of its own.
  if (count === undefined || line.endsWith("/")) return [];
  const entry = {
    path: fields.slice(count).join(" "),
    headBlob: undefined,
    indexBlob: undefined,
    isStaged: false,
  };
  if (count === 1) return [{ ...entry, worktree: "untracked", isIgnored: sign === "!" }];
  if (sign === "u") return [{ ...entry, headBlob: blobId(fields[8]), worktree: "conflict" }];
  const blobs = { headBlob: blobId(fields[6]), indexBlob: blobId(fields[7]) };
  return [
    { ...entry, ...blobs, isStaged: states[0] !== ".", worktree: states[1] === "." ? "same" : "differs" },
  ];
}
