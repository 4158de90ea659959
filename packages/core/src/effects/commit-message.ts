import type { Program, ShellEvent } from "../contract/events.js";
import type { ProjectPaths } from "../paths/project-paths.js";

/** From `-m`, or from the file or the input that `-F` names. The same line may write that file first. */
export function commitMessageOf(
  { git, stdin }: Program,
  { writes, cwd }: ShellEvent,
  paths: ProjectPaths,
): string {
  const { message, file: [named] = [] } = git?.options ?? {};
  if (message) return message.join("\n\n");
  const file = named === "-" ? stdin?.file : named;
  if (file === undefined) return named === "-" ? (stdin?.text ?? "") : "";
  const { absolutePath } = paths.locate(file, git?.cwd ?? cwd);
  const write = writes.find((each) => each.absolutePath === absolutePath);
  return (write ? write.content : paths.platform.readText(absolutePath)) ?? "";
}
