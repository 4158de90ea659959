import type { SetupRole } from "../contract/events.js";
import type { ProjectPaths } from "../paths/project-paths.js";
import { below, isAbsolute, resolvePath } from "../paths/resolve.js";
import { type Plan, personalFolder, WORK_FOLDER } from "../ports/plan.js";
import { ignoresCase } from "../ports/platform.js";

/** What the file at a located path is to Nerviz. */
export function setupRoleOf(
  path: string,
  plan: Plan,
  { platform, host }: ProjectPaths,
): SetupRole | undefined {
  if (isAbsolute(path)) {
    const rest = (place: string): string | undefined =>
      below(resolvePath(place, "/", platform), path, platform);
    if (rest(host.personalSettings(platform)) === "") return "settings";
    return rest(personalFolder(platform)) === undefined ? undefined : "config";
  }
  if (below(WORK_FOLDER, path, platform) !== undefined) return "state";
  const spelled = (name: string): string => (ignoresCase(platform.os) ? name.toLowerCase() : name);
  return Object.entries(plan.setup).find(([name]) => spelled(name) === spelled(path))?.[1];
}
