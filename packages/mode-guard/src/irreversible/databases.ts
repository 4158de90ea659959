// Loaded only for a command that starts a database's client, or resets a database.
import { resolve } from "node:path";
import { among, lookUp, readText } from "@nerviz/basics";
import { shortened } from "@nerviz/basics/wording";
import type { Program } from "@nerviz/core";
import type { GuardContext } from "../verdicts.js";
import { destructiveStatementIn, SCRATCH_NAME } from "./sql.js";

/** With an option. To other programs `-d` is a folder or a file of settings. */
const NAME_THEIR_DATABASE = "psql pgcli pg_restore mysql mariadb mycli mongorestore sqlcmd clickhouse-client";
const REDIS = /^\s*(flushall|flushdb)\b/im;
const MONGO = /\.(dropDatabase\(|drop\(\s*\)|(deleteMany|remove)\(\s*(\{\s*\})?\s*\))/;
const NOT_SQL: Readonly<Record<string, RegExp>> = {
  "redis-cli": REDIS,
  "valkey-cli": REDIS,
  mongo: MONGO,
  mongosh: MONGO,
};

/** The statement by which the program deletes data; empty if the command itself does; nothing if no data is lost. */
export function droppedBy(program: Program, isReset: boolean, context: GuardContext): string | undefined {
  if (isOnScratch(program, context)) return undefined;
  if (isReset) return "";
  const pattern = lookUp(NOT_SQL, program.name);
  for (const text of codeGivenTo(program)) {
    const found = pattern ? pattern.exec(text)?.[0].trim() : destructiveStatementIn(text);
    if (found) return shortened(found, 60);
  }
  return undefined;
}

function codeGivenTo({ name, argv, stdin, cwd }: Program): string[] {
  // To Redis, any later word is a key or a value.
  const isCommand = (index: number): boolean =>
    index === 0 || /^-|^\d+$/.test(argv[index] ?? "") || /^-/.test(argv[index - 1] ?? "");
  const args = argv.slice(1).filter((_, index) => !name.endsWith("-cli") || isCommand(index));
  const words = args.map((word) => word.replace(/^(--[\w-]+=|-[ceqQ](?=\w))/, ""));
  const files = [
    stdin?.file ?? [],
    words.filter((word) => cwd !== undefined && /^[^\s]+\.(sql|js)$/.test(word)),
  ].flat();
  return [...words, stdin?.text ?? "", ...files.map((file) => readText(resolve(cwd ?? "/", file)) ?? "")];
}

function isOnScratch(
  { name, argv, env, cwd, unresolved }: Program,
  { locate, isScratch }: GuardContext,
): boolean {
  const isEnvironment = ([key, value]: [string, string]): boolean =>
    /ENV$/.test(key) && SCRATCH_NAME.test(value);
  if (Object.entries(env).some(isEnvironment)) return true;
  if (among("sqlite3 duckdb", name)) {
    const at = argv.findIndex(
      (word, index) =>
        index > 0 && !word.startsWith("-") && !/^-(cmd|init|separator|c)$/.test(argv[index - 1] ?? ""),
    );
    const file = argv[at];
    if (file === undefined || file === ":memory:") return true;
    if (cwd === undefined || unresolved.includes(at)) return false;
    return isScratch(locate(resolve(cwd, file)).path) || isScratchName(file);
  }
  const urls = Object.entries(env).flatMap(([key, value]) => (/DATABASE|DB_NAME/.test(key) ? value : []));
  const named = argv.flatMap((word, index) =>
    /^(-[dD]|--(db|dbname|database))$/.test(argv[index - 1] ?? "") || /^--(db|dbname|database)=/.test(word)
      ? word
      : [],
  );
  if (named.length > 0 && among(NAME_THEIR_DATABASE, name)) return named.some(isScratchName);
  const names = argv
    .slice(1)
    .filter(
      (word, index) =>
        !/\s|\.(sql|js|dump|backup|bak|tar|gz)$/.test(word) &&
        !/^-[hUup]$|^--(host|user)/.test(argv[index] ?? "") &&
        !/^-[hUup]|^--(host|user|pass)/.test(word),
    );
  return [...urls, ...names].some(isScratchName);
}

/** By the last part of a URL or a path, or an option's value. */
function isScratchName(word: string): boolean {
  const name = word
    .replace(/\?.*/s, "")
    .replace(/^.*[/=]/s, "")
    .replace(/\.(db|sqlite3?)$/, "");
  return SCRATCH_NAME.test(name);
}
