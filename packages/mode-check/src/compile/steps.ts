// From changed files to the programs that compile them: the `commands` option, or else what is detected.
import { groupBy } from "@nerviz/basics";
import { code } from "@nerviz/basics/wording";
import type { Location, ProjectContext } from "@nerviz/core";
import { type Compilation, type Expanded, errorsInAnyFormat, Toolchains } from "@nerviz/toolchains";
import type { CommandRule, Moment } from "@nerviz/toolchains/commands";
import type { Options } from "../options.js";

/** Up to here, a command that takes `{files}` runs for each file alone, so that each has its own baseline. */
const MOST_RUNS = 20;

export interface Step {
  /** The same whenever the same code is compiled. */
  readonly id: string;
  readonly name: string;
  /** The project's folder, or a worktree's. */
  readonly root: string;
  /** The changed files that call for it, from the root. */
  readonly files: readonly string[];
  readonly isDetected: boolean;
  prepare(): Compilation;
}

export function stepsFor(
  files: readonly Location[],
  moments: readonly Moment[],
  context: ProjectContext<Options>,
): Step[] {
  const { commands } = context.options;
  return [...groupBy(files, ({ root }) => root)].flatMap(([root, located]) => {
    const [toolchains, paths] = [new Toolchains(root), located.map(({ path }) => path)];
    return commands
      ? commands.flatMap((rule) => configured(rule, moments, paths, toolchains))
      : detected(paths, toolchains, context);
  });
}

function detected(paths: readonly string[], toolchains: Toolchains, context: ProjectContext): Step[] {
  const { root } = toolchains;
  const compiled = paths.flatMap((path) => {
    const compiler = toolchains.compilerOf(path);
    return compiler ? [{ path, compiler }] : [];
  });
  return [...groupBy(compiled, ({ compiler }) => compiler.id).values()].flatMap((group) =>
    group.slice(0, 1).map(({ compiler }) => ({
      id: `${root} ${compiler.id}`,
      name: code(compiler.name),
      root,
      files: group.map(({ path }) => path),
      isDetected: true,
      prepare: () => compiler.prepare(context.workFolder()),
    })),
  );
}

function configured(
  rule: CommandRule,
  moments: readonly Moment[],
  paths: readonly string[],
  toolchains: Toolchains,
): Step[] {
  const { root } = toolchains;
  const moment = moments.find((each) => rule.on.includes(each));
  if (moment === undefined) return [];
  const expand = (files: readonly string[]): Expanded[] => toolchains.expand([rule], moment, files);
  const runsAlone = ({ files }: Expanded): boolean =>
    rule.run.includes("{files}") && rule.on.includes("edit") && files.length <= MOST_RUNS;
  return expand(paths)
    .flatMap((whole) => (runsAlone(whole) ? whole.files.flatMap((file) => expand([file])) : whole))
    .map(({ argv, cwd, files }) => ({
      id: JSON.stringify([cwd, argv]),
      name: code(rule.run.join(" ")),
      root,
      files,
      isDetected: false,
      prepare: () => ({ argv, cwd, errorsIn: (output) => errorsInAnyFormat(output, cwd, root) }),
    }));
}
