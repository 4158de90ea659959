import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { ProjectContext } from "../contract/context.js";
import type { ProjectPaths } from "../paths/project-paths.js";
import type { ModePlan, Runtime } from "../plan.js";
import { ensureWorkFolder, WORK_FOLDER } from "../work-folder.js";

interface Limits extends Pick<ProjectContext, "watched"> {
  /** Collects a way to end each program that runs. */
  readonly running: Set<() => void>;
}

/** `cwd` is where the paths of a file filter start. */
export function projectContext(
  mode: ModePlan,
  { root, plan }: Runtime,
  paths: ProjectPaths,
  { running, watched }: Limits,
  cwd: string = root,
): ProjectContext {
  const run: ProjectContext["run"] = async (argv, options) =>
    (await import("../process/run.js")).runProgram(argv, { ...options, root, running });
  return {
    options: mode.options,
    for: mode.for,
    root,
    classes: plan.classes,
    workFolder() {
      const folder = join(root, WORK_FOLDER, "modes", mode.name);
      ensureWorkFolder(root);
      mkdirSync(folder, { recursive: true });
      return folder;
    },
    locate: (path) =>
      paths.locate(
        path.replace(/^~(?=[\\/]|$)/, () => paths.platform.home),
        root,
      ),
    isScratch: (path) => paths.isScratch(path),
    env: paths.platform.env,
    async analyze(command, cwd) {
      const { shellEffects } = await import("../effects/shell.js");
      return (await shellEffects({ kind: "shell", command, dialect: "bash" }, cwd, plan, paths)).shell;
    },
    files: async (filter = {}) => (await import("./files.js")).listFiles(filter, cwd, paths, run),
    watched,
    run,
    openTranscript: async (file) =>
      (await import("../claude-code/transcript.js")).openTranscript(resolve(cwd, file)),
  };
}
