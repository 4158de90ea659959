import { isBinary } from "@nerviz/basics";
import type { Change, CommitFile } from "@nerviz/core";
import { Git, type StatusEntry, statusOf } from "@nerviz/git";
import { isInert } from "../jobs.js";
import type { TestsContext } from "../options.js";
import { INSTALLED } from "./borrow.js";
import type { Version } from "./copy.js";

/** After a change to one of these, the packages on disk are not those of the earlier version. */
const LOCK_FILE =
  /(^|\/)(package-lock\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?|(uv|poetry|Pipfile)\.lock|requirements[\w-]*\.txt)$/;

/** What a gate compares with: the project before the agent's changes, or before a commit. */
export interface Past {
  /** Tells it from other versions. */
  readonly key: string;
  /** It is the project as each turn finds it, so its key does not show that the user has changed it. */
  readonly isOfTurn?: boolean;
  /** Nothing where it cannot be rebuilt for sure. */
  version(): Promise<Version | undefined>;
}

export function beforeChanges(changes: readonly Change[]): Past {
  const since = changes
    .flatMap(({ authors }) => authors)
    .reduce((first, { start }) => Math.min(first, start), Infinity);
  return {
    key: "the turn",
    isOfTurn: true,
    async version() {
      const files = new Map<string, string | undefined>();
      for (const { path, kind, previous } of changes) {
        const text = await previous();
        const isKnown = kind === "added" || (text !== undefined && !isBinary(text));
        if (LOCK_FILE.test(path) || !(isKnown || isInert(path))) return undefined;
        if (isKnown) files.set(path, text);
      }
      return { files, since };
    },
  };
}

/** A working tree beside its last commit and its next. */
export class Commits {
  private constructor(
    private readonly git: Git,
    private readonly head: string | undefined,
    /** By their path from the root, the files that differ from the last commit. */
    private readonly dirty: ReadonlyMap<string, StatusEntry>,
  ) {}

  static async of(root: string, { run }: TestsContext): Promise<Commits> {
    const git = new Git(run, root);
    const [{ head, entries }, prefix = ""] = await Promise.all([
      statusOf(git, ["."]),
      git.answer("rev-parse", "--show-prefix"),
    ]);
    const own = entries.filter(({ path }) => !isInert(path.slice(prefix.length)) && !INSTALLED.test(path));
    return new Commits(git, head, new Map(own.map((entry) => [entry.path.slice(prefix.length), entry])));
  }

  get last(): Past {
    return {
      key: String(this.head),
      version: async () => {
        const paths = [...this.dirty.keys()];
        const files =
          this.head && !paths.some((path) => LOCK_FILE.test(path)) && (await this.committed(paths));
        return files
          ? { files, since: 1000 * Number(await this.git.answer("log", "-1", "--format=%ct")) }
          : undefined;
      },
    };
  }

  /** How the next commit differs from the disk. A stray log or lock file makes no difference. */
  async next(held: readonly CommitFile[]): Promise<Version | undefined> {
    const paths = new Set(held.map(({ path }) => path));
    const isLeftOut = ([path, { headBlob }]: [string, StatusEntry]): boolean =>
      !paths.has(path) &&
      (headBlob !== undefined || !/\.(log|out|txt|lock|tmp)$|lock\.(json|yaml)$/.test(path));
    const files = await this.committed([...this.dirty].filter(isLeftOut).map(([path]) => path));
    for (const { path, source, content } of held) if (source === "index") files?.set(path, await content());
    return files?.size ? { files, since: Infinity } : undefined;
  }

  private async committed(paths: readonly string[]): Promise<Map<string, string | undefined> | undefined> {
    const files = new Map<string, string | undefined>();
    for (const path of paths) {
      const blob = this.dirty.get(path)?.headBlob;
      const text = blob && (await this.git.checkedOut(blob, `${this.git.cwd}/${path}`));
      if (text && isBinary(text)) return undefined;
      files.set(path, text);
    }
    return files;
  }
}
