// A repository's commits, ranges and index, each as the event that `beforeCommit` gets.
import { resolve } from "node:path";
import { once, readText } from "@nerviz/basics";
import { ProjectError } from "@nerviz/basics/problems";
import type { CommitEvent, CommitFile } from "@nerviz/core";
import { ProjectPaths } from "@nerviz/core/engine";
import { Git } from "@nerviz/git";
import { claudeCode } from "@nerviz/hosts";
import { startProgram } from "../live.js";
import { currentPlatform } from "../platform.js";
import { Objects } from "./objects.js";

const RAW = ["-z", "--raw", "--no-renames", "--no-abbrev", "--relative"];
const ENTRY = /:(\d+) (\d+) (\w+) (\w+) (\w)\0([^\0]+)\0/g;
const KINDS: Readonly<Record<string, CommitFile["kind"]>> = { A: "added", D: "deleted" };
const FETCH_ALL =
  "Fetch the whole history: `git fetch --unshallow`, or `fetch-depth: 0` for actions/checkout.";

export interface Commit extends CommitEvent {
  readonly id: string;
}

export async function inHistory<Result>(
  root: string,
  work: (history: History) => Promise<Result>,
): Promise<Result> {
  const git = new Git((argv, options) => startProgram(argv, { ...options, root, running: new Set() }), root);
  if ((await git.top()) === undefined)
    throw new ProjectError(`${root} is in no git repository, or git is not installed.`);
  const objects = new Objects(root);
  return work(
    new History(git, objects, new ProjectPaths({ root, platform: currentPlatform(), host: claudeCode }).root),
  ).finally(() => objects.close());
}

export class History {
  /** The commits at which a shallow clone is cut off. They look as if they had added every file. */
  private readonly cuts = once(
    async () =>
      readText(resolve(this.root, (await this.git.answer("rev-parse", "--git-path", "shallow")) ?? "")) ?? "",
  );

  constructor(
    readonly git: Git,
    private readonly objects: Objects,
    private readonly root: string,
  ) {}

  /** What HEAD brings to a ref. `tip` is the ref's own commit. */
  async branchFrom(ref: string): Promise<{ tip: string; range: CommitEvent; commits: string[] }> {
    const [tip, cuts] = [await this.git.commit(ref), await this.cuts()];
    if (!tip)
      throw new ProjectError(
        `git knows no commit "${ref}". Correct the name, or fetch it. ${cuts ? FETCH_ALL : ""}`.trim(),
      );
    const base = await this.git.answer("merge-base", tip, "HEAD");
    const all = base ? await this.idsOf(`${tip}..HEAD`) : [];
    if (cuts && (!base || all.some((id) => cuts.includes(id))))
      throw new ProjectError(`This clone is too shallow to tell where HEAD left ${ref}. ${FETCH_ALL}`);
    if (!base)
      throw new ProjectError(
        `HEAD and ${ref} have no commit in common. Name the branch that this one is to be merged into.`,
      );
    const files = once(() => this.diff("diff-tree", "-r", base, "HEAD"));
    return {
      tip,
      range: { scope: "range", base, message: "", files },
      commits: await this.idsOf("--no-merges", `${tip}..HEAD`),
    };
  }

  /** The newest first. A merge brings nothing of its own. */
  async latest(count: number): Promise<string[]> {
    const [head, cuts] = [await this.git.commit("HEAD"), await this.cuts()];
    const ids = head ? await this.idsOf("--no-merges", `--max-count=${count}`, head) : [];
    return ids.filter((id) => !cuts.includes(id));
  }

  async commit(id: string): Promise<Commit> {
    const text = (await this.objects.text(id)) ?? "";
    const end = text.indexOf("\n\n");
    const base = /^parent (\w+)$/m.exec(text.slice(0, end))?.[1];
    const files = once(() => this.diff("diff-tree", "-r", "--root", "--no-commit-id", id));
    return { id, scope: "commit", base, message: text.slice(end + 2), files };
  }

  /** In a merge, what the other side brings is not this commit's doing. */
  async index(): Promise<CommitEvent> {
    const [base, merged] = [await this.git.commit("HEAD"), await this.git.commit("MERGE_HEAD")];
    const empty = (await this.git.output("hash-object", "-t", "tree", "--stdin")).trim();
    const staged = await this.diff("diff-index", "--cached", base ?? empty);
    const own =
      merged && new Set((await this.diff("diff-index", "--cached", merged)).map(({ path }) => path));
    return {
      scope: "index",
      base,
      message: "",
      files: async () => staged.filter(({ path }) => !own || own.has(path)),
    };
  }

  /** The files on disk that may differ from a commit's. `previous` gives that commit's text. */
  changedSince(commit: string): Promise<CommitFile[]> {
    return this.diff("diff-index", commit);
  }

  private async idsOf(...args: readonly string[]): Promise<string[]> {
    return (await this.git.output("rev-list", ...args, "--")).split(/\s+/).filter(Boolean);
  }

  private async diff(command: string, ...args: readonly string[]): Promise<CommitFile[]> {
    const { root, objects } = this;
    // A link and a submodule have no text.
    const textOf =
      (mode = "", id = ""): CommitFile["content"] =>
      async () =>
        mode.startsWith("100") && /[^0]/.test(id) ? objects.text(id) : undefined;
    return [...(await this.git.output(command, ...RAW, ...args, "--")).matchAll(ENTRY)].map(
      ([, oldMode, mode, oldId, id, sign = "", path = ""]) => ({
        path,
        root,
        absolutePath: `${root}/${path}`,
        kind: KINDS[sign] ?? "modified",
        source: "index",
        content: textOf(mode, id),
        previous: textOf(oldMode, oldId),
      }),
    );
  }
}
