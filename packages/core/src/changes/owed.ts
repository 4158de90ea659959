import { existsSync } from "node:fs";
import type { Change } from "../contract/changes.js";
import { setupRoleOf } from "../effects/setup.js";
import { matchesGlobs } from "../paths/globs.js";
import type { ProjectPaths } from "../paths/project-paths.js";
import type { Plan } from "../plan.js";
import { actorIn } from "../session/actor.js";
import type { Deed, Finding } from "./findings.js";
import { gitIn } from "./survey.js";
import { fileStatsOf, isCurrent, textOf } from "./versions.js";

/** A file that several turns changed is one change, from the version that the first of them found. */
export function changesOwed(
  findings: readonly Finding[],
  isOwed: (deed: Deed) => boolean,
  plan: Plan,
  paths: ProjectPaths,
  session: string,
): Change[] {
  const byFile = new Map<string, Finding>();
  for (const finding of findings) {
    const first = byFile.get(finding.absolutePath);
    const deeds = [...(first?.deeds ?? []), ...finding.deeds.filter(isOwed)];
    if (deeds.length > 0) byFile.set(finding.absolutePath, { ...(first ?? finding), deeds });
  }
  const sorted = [...byFile.values()].sort((a, b) => (a.absolutePath < b.absolutePath ? -1 : 1));
  return sorted.flatMap(({ absolutePath, folder, before, deeds }): Change[] => {
    const { path } = paths.place(absolutePath);
    const isOwned = plan.modes.some(({ owns }) => owns && matchesGlobs(path, owns));
    if (isOwned || !existsSync(folder) || isCurrent(before, absolutePath)) return [];
    const ifThere = (before.blob ?? before.stamp) ? "modified" : "added";
    const change: Change = {
      path,
      absolutePath,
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
      previous: () => textOf(before, absolutePath, session, gitIn(folder)),
    };
    return [change];
  });
}
