import { among, lookUp } from "@nerviz/basics";
import type { Behaviours, Call } from "../call.js";
import type { Files } from "../files.js";
import { parseOptions } from "../options.js";
import { type Arg, derive, isKnown, literal, show, UNKNOWN } from "../text.js";
import type { Program } from "../types.js";
import { splitAlias, storedAlias } from "./aliases.js";
import { GIT_EFFECTS, writeOutput } from "./effects.js";
import { describeOptions, parseGitOptions } from "./git-options.js";
import { GIT_OPTIONS, OTHER_COMMANDS, PARTIAL_OPTIONS } from "./option-tables.js";
import { impliedSeparator } from "./repository.js";

const GLOBAL_OPTIONS =
  "+ C= c= config-env= git-dir= work-tree= namespace= attr-source= exec-path? h|help v|version";
const MAX_ALIASES = 10;

export const GIT: Behaviours = { git: [GLOBAL_OPTIONS, (_, call) => git(call)] };

function git(call: Call): string {
  const config = configFromVariables(call.env);
  let { files, args } = call;
  for (let aliases = 0; ; aliases++) {
    const global = parseOptions(args, GLOBAL_OPTIONS);
    for (const { name, value } of global.given) {
      if (value && name === "C") files = files.in(value.text || ".");
      if (value && (name === "c" || name === "config-env"))
        config.set(...setting(value, name === "c" ? undefined : call.env));
    }
    const [first, ...rest] = global.has("help", "version") ? [] : global.operands;
    const command = first && isKnown(first.text) ? first.text : "";
    const isAlias = aliases < MAX_ALIASES && !isCommand(command);
    const alias = isAlias
      ? (config.get(`alias.${command.toLowerCase()}`)?.text ?? storedAlias(command, call, files))
      : undefined;
    if (alias !== undefined && !alias.startsWith("!")) {
      args = [...splitAlias(alias).map(literal), ...rest];
      continue;
    }

    const subcommand = command === "stage" ? "add" : command;
    const options = parseGitOptions(subcommand, rest);
    if (command === "checkout" && !options.has("b", "B", "orphan"))
      options.separator ??= impliedSeparator(options, files, call.findings);
    const asksForHelp = options.has("h", "help") && command !== "grep";
    const { programs } = call.findings;
    const described = Object.fromEntries([...config].map(([key, value]) => [key, show(value)]));
    const name = asksForHelp ? "help" : subcommand;
    programs.push({
      ...(programs.pop() as Program),
      git: { command: name, cwd: files.cwd, config: described, ...describeOptions(options) },
    });
    if (asksForHelp) return UNKNOWN;
    if (alias !== undefined) return runShellAlias(alias.slice(1), rest, config, call, files);
    const worktree = global.value("work-tree") ?? call.env.GIT_WORK_TREE?.text;
    const inside =
      worktree === undefined || files.resolve(worktree) === files.cwd ? files : files.in(UNKNOWN);
    return (lookUp(GIT_EFFECTS, command) ?? writeOutput)(options, { ...call, files: inside }) ?? UNKNOWN;
  }
}

/** `git-reset` is `git reset`, while `git-lfs` is a program of its own. */
export function dashedGitCommand(program: string): string | undefined {
  const name = program.startsWith("git-") ? program.slice("git-".length) : "";
  return name !== "" && isCommand(name) ? name : undefined;
}

function isCommand(name: string): boolean {
  return (
    name === "" ||
    Object.hasOwn(GIT_OPTIONS, name) ||
    Object.hasOwn(PARTIAL_OPTIONS, name) ||
    among(OTHER_COMMANDS, name)
  );
}

/** `key=value`; or, given the variables, `key=VARIABLE`. */
function setting(arg: Arg, variables: Call["env"] | undefined): [string, Arg] {
  const [, key = "", value = "true"] = /^([^=]*)(?:=(.*))?$/s.exec(arg.text) ?? [];
  const resolved = variables && (lookUp(variables, value) ?? { text: UNKNOWN, written: `$${value}` });
  return [show(derive(arg, key)).toLowerCase(), resolved ?? derive(arg, value)];
}

function configFromVariables(env: Call["env"]): Map<string, Arg> {
  const config = new Map<string, Arg>();
  for (let index = 0; index < Number(env.GIT_CONFIG_COUNT?.text); index++) {
    const key = env[`GIT_CONFIG_KEY_${index}`];
    if (!key) break;
    config.set(show(key).toLowerCase(), env[`GIT_CONFIG_VALUE_${index}`] ?? literal(UNKNOWN));
  }
  return config;
}

/** It runs in the top folder of the repository, and hands the settings from `-c` on to any git in it. */
function runShellAlias(
  code: string,
  args: readonly Arg[],
  config: ReadonlyMap<string, Arg>,
  call: Call,
  files: Files,
): string {
  const env: Record<string, Arg> = { ...call.env, GIT_CONFIG_COUNT: literal(String(config.size)) };
  for (const [index, [key, value]] of [...config].entries()) {
    env[`GIT_CONFIG_KEY_${index}`] = literal(key);
    env[`GIT_CONFIG_VALUE_${index}`] = value;
  }
  const top = files.in(call.findings.disk.holderOf(".git", files.cwd));
  return call.shell(args.length > 0 ? `${code} "$@"` : code, [code, ...args.map(({ text }) => text)], {
    ...call,
    env,
    files: top,
  });
}
