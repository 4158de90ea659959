import type { ProjectPaths } from "../paths/project-paths.js";
import type { BegunCall, Effects } from "../ports/changes.js";
import type { ToolAction } from "../ports/host-event.js";
import type { Plan } from "../ports/plan.js";
import { writeEvent } from "./write-event.js";

export const NO_EFFECTS: Effects = { writes: [], reads: [] };

export async function effectsOf(
  action: ToolAction | undefined,
  cwd: string,
  plan: Plan,
  paths: ProjectPaths,
): Promise<Effects> {
  switch (action?.kind) {
    case "shell":
      return (await import("./shell.js")).shellEffects(action, cwd, plan, paths);
    case "read": {
      const { file, search } = action;
      return { writes: [], reads: [{ ...paths.locate(file, cwd), kind: "read", via: "tool", search }] };
    }
    case "write": {
      const { absolutePath } = paths.locate(action.file, cwd);
      const write = { absolutePath, kind: "write", contentAfter: action.contentAfter } as const;
      return { writes: [writeEvent(write, "tool", plan, paths)], reads: [] };
    }
    case "patch": {
      const writes = action.files.map(({ file, kind, moved, source = file, contentAfter }) => {
        const read = (): string | undefined =>
          paths.platform.readText(paths.locate(source, cwd).absolutePath);
        const { absolutePath } = paths.locate(file, cwd);
        const destroys = source !== file || (kind === "delete" && !moved);
        const write = { absolutePath, kind, moved, destroys, contentAfter: () => contentAfter(read) };
        return writeEvent(write, "tool", plan, paths);
      });
      return { writes, reads: [] };
    }
    default:
      return NO_EFFECTS;
  }
}

/** The same once the call is done. Its writes are those seen before it ran: since then its globs have changed. */
export async function effectsAfter(
  action: ToolAction | undefined,
  { cwd, writes: named }: BegunCall,
  plan: Plan,
  paths: ProjectPaths,
): Promise<Effects> {
  const effects = await effectsOf(action, cwd, plan, paths);
  const writes = (named ?? effects.writes).map(({ absolutePath, kind, names, step }) =>
    writeEvent(
      { absolutePath, kind, names, step, contentAfter: (read) => read() },
      effects.shell ? "shell" : "tool",
      plan,
      paths,
    ),
  );
  return { writes, reads: [], shell: effects.shell && { ...effects.shell, writes } };
}
