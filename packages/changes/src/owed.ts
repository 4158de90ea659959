import { existsSync } from "node:fs";
import { statsOf } from "@nerviz/basics";
import { type Change, matchesGlobs } from "@nerviz/core";
import { actorIn, type ProjectPaths, setupRoleOf } from "@nerviz/core/engine";
import type { ChangedFile, Contribution } from "./changed-files.js";
import { gitIn, type Surroundings } from "./surroundings.js";
import { fileStatsOf, isCurrent, textOf } from "./versions.js";

/** A file that several turns changed is one change, from the version that the first of them found. */
export function changesOwed(
  changed: readonly ChangedFile[],
  isOwed: (part: Contribution) => boolean,
  engine: Surroundings,
  paths: ProjectPaths,
  session: string,
): Change[] {
  const { plan } = engine;
  const byFile = new Map<string, ChangedFile>();
  for (const file of changed) {
    const first = byFile.get(file.absolutePath);
    const deeds = [...(first?.deeds ?? []), ...file.deeds.filter(isOwed)];
    if (deeds.length > 0) byFile.set(file.absolutePath, { ...(first ?? file), deeds });
  }
  const sorted = [...byFile.values()].sort((a, b) => (a.absolutePath < b.absolutePath ? -1 : 1));
  return sorted.flatMap(({ absolutePath, folder, before, deeds }): Change[] => {
    const { path, root } = paths.place(absolutePath);
    const isOwned = plan.modes.some(({ owns }) => owns && matchesGlobs(path, owns));
    const wasEmpty = before.stamp?.startsWith("0 ") ?? before.blob === undefined;
    const isPlaceholder =
      wasEmpty &&
      !statsOf(absolutePath)?.size &&
      !deeds.some(({ named }) => named) &&
      matchesGlobs(path, engine.host.placeholders);
    if (isOwned || isPlaceholder || !existsSync(folder) || isCurrent(before, absolutePath)) return [];
    const ifThere = (before.blob ?? before.stamp) ? "modified" : "added";
    const change: Change = {
      path,
      absolutePath,
      root,
      kind: fileStatsOf(absolutePath) ? ifThere : "deleted",
      setup: setupRoleOf(path, plan, paths),
      wasUncommitted: before.stamp !== undefined,
      authors: deeds.map(({ id, agent, scope, start, end, named }) => ({
        actor: actorIn(scope, agent, plan.classes, paths),
        named,
        callId: id,
        start,
        end,
      })),
      previous: () => textOf(before, absolutePath, session, gitIn(folder, engine)),
    };
    return [change];
  });
}
