import { posix } from "node:path";
import { namesIn, readText } from "@nerviz/basics";
import { type Change, type Location, matchesGlobs, type ProjectContext } from "@nerviz/core";
import type { FreezeRule } from "../options.js";
import { frozenTextOf, rewrittenSpecs } from "./rewritten.js";
import { frozenStatusOf } from "./spec.js";

export interface FrozenFolder extends Location {
  readonly rule: FreezeRule;
  readonly status: string;
  /** By absolute path, the text of each spec that freezes it. */
  readonly specs: ReadonlyMap<string, string>;
}

/** A spec that a script has changed is read as it was before, so that deleting or rewriting it thaws nothing. */
export async function frozenFolder(
  folder: Location,
  rule: FreezeRule,
  changes: readonly Change[],
  context: ProjectContext,
): Promise<FrozenFolder | undefined> {
  const isSpec = (file: string): boolean =>
    posix.dirname(file) === folder.absolutePath && matchesGlobs(posix.basename(file), [rule.spec]);
  const onDisk = namesIn(folder.absolutePath).map((name) => `${folder.absolutePath}/${name}`);
  const texts = new Map(
    [...onDisk, ...rewrittenSpecs(context)].filter(isSpec).map((file) => [file, readText(file)]),
  );
  for (const change of changes)
    if (isSpec(change.absolutePath)) texts.set(change.absolutePath, await change.previous());
  const specs = [...texts]
    .map(([file, text]) => [file, frozenTextOf(file, text, context)])
    .filter((spec): spec is [string, string] => frozenStatusOf(spec[1], rule) !== undefined);
  const status = frozenStatusOf(specs[0]?.[1], rule);
  return status === undefined ? undefined : { ...folder, rule, status, specs: new Map(specs) };
}

export function isExempt({ absolutePath }: Location, folder: Location, { exempt }: FreezeRule): boolean {
  return (
    posix.dirname(absolutePath) === folder.absolutePath && matchesGlobs(posix.basename(absolutePath), exempt)
  );
}
