import { among, lookUp } from "@nerviz/basics";
import { code } from "@nerviz/basics/wording";
import type { Program, ShellEvent } from "@nerviz/core";
import { hasArguments, isCallOf, readingsOf } from "@nerviz/shell/calls";
import { byRule, type GuardContext, isOn, type Judgement, type Refusal } from "../verdicts.js";
import { DROP_DATA, FAMILIES, type Family } from "./families.js";

const DATABASE_CLIENTS = [
  "psql pgcli mysql mariadb mycli sqlite3 duckdb sqlcmd clickhouse-client clickhouse cockroach cqlsh usql",
  "redis-cli valkey-cli mongo mongosh turso wrangler bq prisma",
].join(" ");
const DRY_RUN = /^--?(help|dry-?run(=(true|client|server))?)$/i;
const DISK = /^(of=)?\/dev\/((sd|hd|x?vd)[a-z]|nvme\d|mmcblk\d|r?disk|mapper\/|md\d)/;

export function judgeIrreversible({ programs, writes }: ShellEvent, context: GuardContext): Judgement[] {
  const disk = writes.find(({ path }) => DISK.test(path));
  return [
    disk && refusal("erase-disk", `A write to ${disk.path}`, context),
    ...programs.flatMap((program) => (program.git ? [] : judgeProgram(program, context))),
  ];
}

function judgeProgram(given: Program, context: GuardContext): Judgement[] {
  const program = given.name.startsWith("mkfs.") ? { ...given, name: "mkfs" } : given;
  const names = readingsOf(program).map(([name = ""]) => name);
  const isKnown = FAMILIES.some(({ commands }) => names.some((name) => lookUp(commands, name) !== undefined));
  if (
    !(isKnown || among(`dd ${DATABASE_CLIENTS}`, program.name)) ||
    program.argv.some((word) => DRY_RUN.test(word))
  )
    return [];
  const matches = FAMILIES.flatMap((family) => {
    const patternIn = (commands: Family["commands"] = {}): string | undefined =>
      patternsOf(commands, names).find((each) => isCallOf(program, each));
    const pattern = patternIn(family.commands);
    const isExcused = (): unknown =>
      patternIn(family.except) ?? family.unless?.some((words) => hasArguments(program, words));
    return pattern === undefined || isExcused() || isHarmlessRequest(program) ? [] : { family, pattern };
  });
  const dropping = matches.find(({ family }) => family === DROP_DATA)?.pattern;
  const mayDrop = (dropping || among(DATABASE_CLIENTS, program.name)) && isOn("drop-data", context.options);
  const isDiskWrite =
    program.within &&
    program.name === "dd" &&
    program.argv.some((word) => word.startsWith("of=") && DISK.test(word));
  return [
    ...matches.map(({ family }) =>
      family === DROP_DATA ? undefined : refusal(family.id, callOf(given), context),
    ),
    isDiskWrite ? refusal("erase-disk", callOf(given), context) : undefined,
    mayDrop
      ? import("./databases.js").then(({ droppedBy }) => {
          const what = droppedBy(program, dropping !== undefined, context);
          return what === undefined
            ? undefined
            : refusal("drop-data", what ? code(what) : callOf(given), context);
        })
      : undefined,
  ];
}

function patternsOf(commands: Family["commands"], names: readonly string[]): string[] {
  return names.flatMap(
    (name) =>
      lookUp(commands, name)
        ?.split(",")
        .map((rest) => `${name} ${rest}`.trim()) ?? [],
  );
}

/** Of GitHub's API, only a change to a branch's protection counts, and the deletion of a whole repository. */
function isHarmlessRequest({ name, argv }: Program): boolean {
  if (name !== "gh" || argv[1] !== "api") return false;
  const method = /(?:-X|--method)[ =]?(\w+)/.exec(argv.join(" "))?.[1]?.toUpperCase();
  if (argv.some((word) => /^\S*\/(protection|rulesets)(\/|$)/.test(word))) return method === "GET";
  return method !== "DELETE" || !argv.some((word) => /^\/?repos\/[^/]+\/[^/]+$/.test(word));
}

/** Its first words, which hold no value of an option, and so no password. */
function callOf({ name, argv }: Program): string {
  const end = argv.findIndex(
    (word, index) => index > 3 || (index > 0 && !/^[\w.:/-]+$/.test(word)) || word.startsWith("-"),
  );
  return `This ${code([name, ...argv.slice(1, end < 0 ? undefined : end)].join(" "))}`;
}

function refusal(id: Family["id"], subject: string, { options }: GuardContext): Refusal {
  const family = FAMILIES.find((each) => each.id === id);
  return family && byRule(id, options, `${subject} ${family.harm}.`, family.instead);
}
