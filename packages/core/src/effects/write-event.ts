import type { WriteEvent } from "../contract/events.js";
import type { ProjectPaths } from "../paths/project-paths.js";
import type { Plan } from "../ports/plan.js";
import { setupRoleOf } from "./setup.js";

export interface PlannedWrite
  extends Pick<WriteEvent, "absolutePath" | "kind" | "names" | "moved" | "destroys" | "step"> {
  contentAfter(read: () => string | undefined): string | undefined;
}

export function writeEvent(
  { contentAfter, ...write }: PlannedWrite,
  via: WriteEvent["via"],
  plan: Plan,
  paths: ProjectPaths,
): WriteEvent {
  const { path, root } = paths.place(write.absolutePath);
  const setup = setupRoleOf(path, plan, paths);
  const read = (): string | undefined => paths.platform.readText(write.absolutePath);
  return {
    ...write,
    path,
    root,
    via,
    setup,
    // Read on demand: most modes judge by path alone, and a fix may change the file between two modes.
    get content(): string | undefined {
      return contentAfter(read);
    },
    get switchesOff(): string | undefined {
      if (setup !== "settings" || (write.kind !== "delete" && this.content === undefined)) return undefined;
      const place = { platform: paths.platform, plan };
      const why = paths.host.whySwitchedOff(path, this.content, place);
      return why === paths.host.whySwitchedOff(path, read(), place) ? undefined : why;
    },
  };
}
