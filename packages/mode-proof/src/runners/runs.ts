// The one definition of "runs code", for every gate of this mode.
import { among } from "@nerviz/basics";
import type { Program, ProjectContext, ShellEvent } from "@nerviz/core";
import { parseArguments } from "@nerviz/shell/options";
import { Call, type Line, type Runners } from "./call.js";
import { runFile } from "./executables.js";
import { GO } from "./go.js";
import { JAVASCRIPT } from "./javascript.js";
import { JAVASCRIPT_TESTS } from "./javascript-tests.js";
import { JVM } from "./jvm.js";
import { isPath, runnerName } from "./names.js";
import { PACKAGE_SCRIPTS } from "./package-scripts.js";
import { PYTHON } from "./python.js";
import { PYTHON_TESTS } from "./python-tests.js";
import { RUST } from "./rust.js";
import { SCRIPTS } from "./scripts.js";
import { SUITES } from "./suites.js";
import { type Ran, type Target, together } from "./target.js";

/** Scripts may start each other without end. */
const MAX_SCRIPTS = 200;

const CONTAINER_TOOLS = "docker docker-compose podman podman-compose nerdctl";

export const RUNNERS: readonly Runners[] = [
  PYTHON,
  PYTHON_TESTS,
  JAVASCRIPT,
  JAVASCRIPT_TESTS,
  PACKAGE_SCRIPTS,
  GO,
  RUST,
  JVM,
  SCRIPTS,
  SUITES,
];

export interface Run {
  /** The program that the line starts for it. */
  readonly runner: string;
  /** Its place among the line's programs. */
  readonly step: number;
  readonly targets: readonly Target[];
}

/** The programs of a command line that run code. */
export async function runsIn(shell: ShellEvent, context: ProjectContext): Promise<Run[]> {
  const followed = new Set<string>();
  const lineOf = (event: ShellEvent): Line => ({
    shell: event,
    context,
    start: (argv, cwd) => ranBy({ name: argv[0] ?? "", argv, cwd }, lineOf(event)),
    async follow(command, cwd) {
      const key = `${cwd}\0${command}`;
      if (followed.has(key) || followed.size >= MAX_SCRIPTS) return undefined;
      followed.add(key);
      const inner = await context.analyze(command, cwd);
      const own = startedBy(inner);
      return together(await Promise.all(own.map(({ program }) => ranBy(program, lineOf(inner)))));
    },
  });
  const runs: Run[] = [];
  for (const { step, program } of startedBy(shell)) {
    const targets = await ranBy(program, lineOf(shell));
    if (targets) runs.push({ runner: program.name, step, targets });
    followed.clear();
  }
  return runs;
}

/** The line's own programs. A container is taken to hold the project's files, and another machine is not. */
function startedBy({ programs }: ShellEvent): { step: number; program: Program }[] {
  let starter: Program | undefined;
  return programs.flatMap((program, step) => {
    if (program.within !== "remote") starter = program;
    if (!starter || starter.within) return [];
    if (starter === program) return { step, program };
    return among(CONTAINER_TOOLS, starter.name) ? { step, program: { ...program, cwd: starter.cwd } } : [];
  });
}

async function ranBy(
  { name, argv, cwd, isFallback }: Pick<Program, "name" | "argv" | "cwd" | "isFallback">,
  line: Line,
): Promise<Ran> {
  const [program = "", ...args] = argv;
  const call = new Call(args, line.context.locate(cwd ?? line.shell.cwd).absolutePath, line);
  const ran = await ranByCall(runnerName(name), program, call);
  // Whether it started is not known.
  if (isFallback) return ran && [];
  // From a folder that is not known, only an absolute path names a file.
  return cwd === undefined ? ran?.filter(({ path }) => argv.includes(path)) : ran;
}

function ranByCall(name: string, program: string, call: Call): Ran | Promise<Ran> {
  const runner = RUNNERS.find((table) => Object.hasOwn(table, name))?.[name];
  if (!runner) return isPath(program) ? runFile(program, call) : undefined;
  const [spec, runs] = runner;
  const options = parseArguments(call.args, `help|version|idle ${spec}`);
  return options.has("idle") ? undefined : runs(options, call);
}
