import type { Tree } from "@nerviz/core/engine";
import type { Status } from "@nerviz/git";
import { type Copies, fileStatsOf, keepVersion, stampOf, type Version } from "./versions.js";

/** So that a prompt stays quick beside thousands of untracked files. The rest are known by their stamps. */
const BUDGET = { files: 300, bytes: 32 * 1024 * 1024 };

/** A tree as it stood when a turn first met it. */
export interface Baseline {
  /** Its `top` is absent where git could not be asked. */
  readonly tree: Tree;
  readonly at: number;
  readonly head?: string;
  /** The files that differed from `head`, by their path from the top. */
  readonly dirty: readonly (readonly [path: string, version: Version])[];
}

export async function takeBaseline(
  tree: Tree,
  status: Status | undefined,
  earlier: Baseline | undefined,
  copies: Copies,
): Promise<Baseline> {
  const at = Date.now();
  if (!status) return { tree: { ...tree, top: undefined }, at, dirty: [] };
  const known = new Map(earlier?.dirty);
  const newestFirst = status.entries
    .map(({ path }) => ({ path, stats: fileStatsOf(`${tree.top}/${path}`) }))
    .sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0));
  const dirty: [string, Version][] = [];
  const left = { ...BUDGET };
  for (const { path, stats } of newestFirst) {
    const stamp = stats && stampOf(stats);
    const same = known.get(path)?.stamp === stamp ? known.get(path) : undefined;
    const isKept = stats && !same && left.files > 0 && stats.size <= left.bytes;
    if (isKept) Object.assign(left, { files: left.files - 1, bytes: left.bytes - stats.size });
    dirty.push([path, isKept ? await keepVersion(`${tree.top}/${path}`, copies) : (same ?? { stamp })]);
  }
  return { tree, at, head: status.head, dirty };
}
