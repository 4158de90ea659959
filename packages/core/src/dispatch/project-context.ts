import { resolve } from "node:path";
import type { ProjectContext } from "../contract/context.js";
import type { Location } from "../contract/events.js";
import type { RuleEvent } from "../contract/rules.js";
import type { ProjectPaths } from "../paths/project-paths.js";
import type { Engine } from "../ports/engine.js";
import type { ModePlan } from "../ports/plan.js";
import { TALLY } from "../ports/storage.js";

interface Limits extends Pick<ProjectContext, "watched"> {
  /** Collects a way to end each program that runs. */
  readonly running: Set<() => void>;
}

/** `cwd` is where the paths of a file filter start. */
export function projectContext(
  mode: ModePlan,
  engine: Engine,
  paths: ProjectPaths,
  { running, watched }: Limits,
  cwd: string = engine.root,
): ProjectContext {
  const { root, plan, storage, platform } = engine;
  const run: ProjectContext["run"] = (argv, options) => engine.run(argv, { ...options, root, running });
  const locate = (path: string): Location =>
    paths.locate(
      path
        .replace(/^~(?=[\\/]|$)/, () => platform.home)
        .replace(/^\.nerviz(?=[\\/]|$)/, () => storage.folder),
      root,
    );
  return {
    options: mode.options,
    for: mode.for,
    root,
    mainRoot: () => paths.mainRoot(),
    classes: plan.classes,
    workFolder: () => storage.workFolder(mode.name),
    log: (name) => storage.logOf(mode.name, name),
    ruleEvents: () => storage.logOf(TALLY.folder, TALLY.events).read<RuleEvent>().records,
    locate,
    read: (path) => platform.readText(locate(path).absolutePath),
    now: engine.now,
    isScratch: (path) => paths.isScratch(path),
    env: paths.platform.env,
    async analyze(command, cwd) {
      const { shellEffects } = await import("../effects/shell.js");
      return (await shellEffects({ kind: "shell", command, dialect: "bash" }, cwd, plan, paths)).shell;
    },
    files: (filter = {}) => engine.changes.files(filter, cwd, run),
    watched,
    run,
    openTranscript: (file) => engine.host.openTranscript(resolve(cwd, file)),
  };
}
