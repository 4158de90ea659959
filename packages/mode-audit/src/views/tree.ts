import { groupBy } from "@nerviz/basics";
import type { Run, Step } from "../run.js";

export interface Branch {
  readonly step: Step;
  readonly index: number;
  readonly depth: number;
  /** When it and all that it called were done. */
  readonly end: number;
}

/** Each step, followed by what it called. One whose parents lead nowhere hangs from the root. */
export function treeOf({ steps, end }: Run): Branch[] {
  const seen = new Set<number>();
  const children = groupBy([...steps.keys()], (index) => steps[index]?.parent);
  const below = (index: number, depth: number): Branch[] => {
    const step = steps[index];
    if (!step || seen.has(index)) return [];
    seen.add(index);
    const nodes = (children.get(index) ?? []).flatMap((child) => below(child, depth + 1));
    const last = nodes.reduce((latest, node) => Math.max(latest, node.end), step.end);
    return [{ step, index, depth, end: index === 0 ? end : last }, ...nodes];
  };
  return [...below(0, 0), ...steps.flatMap((_, index) => below(index, 1))];
}
