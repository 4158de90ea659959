import { lookUp } from "@nerviz/basics";
import type { Behaviour, Behaviours, Call, Process } from "../call.js";
import { dashedGitCommand, GIT } from "../git/git.js";
import { parseOptions } from "../options.js";
import { type Arg, hasAny, isKnown, literal, show, UNKNOWN } from "../text.js";
import { ARCHIVERS } from "./archives.js";
import { COPIERS } from "./copiers.js";
import { DOWNLOADERS } from "./downloads.js";
import { EDITORS } from "./editors.js";
import { FILE_TOOLS } from "./file-tools.js";
import { FIND } from "./find.js";
import { FORMATTERS } from "./formatters.js";
import { INTERPRETERS } from "./interpreters.js";
import { PATCH } from "./patch.js";
import { PRINTERS } from "./printers.js";
import { READERS } from "./readers.js";
import { REMOTES } from "./remotes.js";
import { RUNNERS } from "./runners.js";
import { SEARCHERS } from "./searchers.js";
import { SHELLS } from "./shells.js";
import { WRAPPERS } from "./wrappers.js";

/** A function, because a shell's table and this module import each other. The most used come first. */
const tables = (): Behaviours[] => [
  GIT,
  READERS,
  PRINTERS,
  SEARCHERS,
  FILE_TOOLS,
  COPIERS,
  EDITORS,
  FIND,
  WRAPPERS,
  RUNNERS,
  SHELLS,
  INTERPRETERS,
  PATCH,
  ARCHIVERS,
  DOWNLOADERS,
  FORMATTERS,
  REMOTES,
];

/** Other names of a program in the tables. Homebrew's GNU tools start with `g`. */
const ALIASES = {
  gsed: "sed",
  gawk: "awk",
  mawk: "awk",
  nawk: "awk",
  gtar: "tar",
  bsdtar: "tar",
  gfind: "find",
  gxargs: "xargs",
  gtimeout: "timeout",
  gcp: "cp",
  gmv: "mv",
  grm: "rm",
  ggrep: "grep",
  egrep: "grep",
  fgrep: "grep",
  fdfind: "fd",
  batcat: "bat",
  sh: "bash",
  dash: "bash",
  ash: "bash",
  zsh: "bash",
  ksh: "bash",
  nodejs: "node",
  tsx: "node",
  py: "python",
  pypy: "python",
  powershell: "pwsh",
  pnpx: "npx",
  bunx: "npx",
  podman: "docker",
  nerdctl: "docker",
  "podman-compose": "docker-compose",
  oc: "kubectl",
};

/** Lists a program and follows what it does. Returns its output. */
export function startProgram(argv: readonly Arg[], process: Process): string {
  const [program, ...args] = argv;
  if (!program) return "";
  const dashed = dashedGitCommand(nameOf(program.text));
  if (dashed) return startProgram([literal("git"), literal(dashed), ...args], process);
  const name = recordProgram(argv, process);
  const behaviour = behaviourOf(program);
  if (!behaviour) return UNKNOWN;
  const [spec, run] = behaviour;
  const options = parseOptions(args, spec);
  if (name !== "echo" && name !== "git" && options.has("help", "version")) return UNKNOWN;
  const start: Call["start"] = (inner, changes) =>
    process.findings.nested(() => startProgram(inner, { ...process, ...changes }));
  const { programs } = process.findings;
  const count = programs.length;
  const output = run(options, { ...process, name, args, start }) ?? UNKNOWN;
  if (programs.length > count) Object.assign(programs[count - 1] ?? {}, { isWrapper: true });
  return output;
}

/** Returns the program's name. */
export function recordProgram(
  argv: readonly Arg[],
  { findings, files, env }: Omit<Process, "stdin">,
): string {
  const name = nameOf(argv[0]?.text ?? "");
  const variables = Object.entries(env);
  findings.spend(argv.length / 50 + variables.length / 10);
  findings.programs.push({
    name,
    argv: argv.map(show),
    unresolved: argv.flatMap(({ text }, index) => (isKnown(text) ? [] : index)),
    cwd: files.cwd,
    env: Object.fromEntries(variables.map(([key, value]) => [key, show(value)])),
  });
  return name;
}

export function behaviourOf({ text }: Arg): Behaviour | undefined {
  // Windows and macOS find `RM` too.
  const called = nameOf(text).toLowerCase();
  const name = called.startsWith("py") || called.startsWith("perl") ? called.replace(/[\d.]+$/, "") : called;
  const known = lookUp(ALIASES, name) ?? name;
  return tables().find((table) => Object.hasOwn(table, known))?.[known];
}

function nameOf(program: string): string {
  const file = program.slice(Math.max(program.lastIndexOf("/"), program.lastIndexOf("\\")) + 1);
  const name = hasAny(file, "@.") ? file.replace(/(?<=.)@.*|\.(exe|cmd|bat)$/is, "") : file;
  return isKnown(name) ? name : "";
}
