// Programs that print secrets which they were not handed as a file.
import { posix } from "node:path";
import { among, pathFrom, readText } from "@nerviz/basics";
import { code } from "@nerviz/basics/wording";
import type { GitCall, Program } from "@nerviz/core";
import { Git, statusOf } from "@nerviz/git";
import { isPlainName, secretsInVariable } from "@nerviz/secrets";
import { isSecretName } from "@nerviz/secrets/names";
import { hasArguments, isCallOf } from "@nerviz/shell/calls";
import type { GuardContext } from "../verdicts.js";
import { isSecretFile } from "./files.js";
import { guessedLines, type Line, linesOfFile, type Origin } from "./lines.js";

const STORED_CREDENTIALS = [
  "gh auth token",
  "gh auth status --show-token",
  "gh auth status -t",
  "git credential fill",
  "aws configure export-credentials",
  "aws configure get *secret*",
  "aws ecr get-login-password",
  "aws secretsmanager get-secret-value",
  "aws ssm get-parameter* --with-decryption",
  "gcloud auth print-*-token",
  "gcloud auth application-default print-access-token",
  "gcloud secrets versions access",
  "az account get-access-token",
  "az keyvault secret show",
  "kubectl config view --raw",
  "kubectl get secret* -o",
  "heroku auth:token",
  "heroku config",
  "op read",
  "vault kv get",
  "security find-*-password -w",
];
const NAMES_ONLY = ["name", "wide", "--output=name", "-o=name"];
const COMPOSE_FILES = ["compose", "docker-compose"].flatMap((name) =>
  ["yaml", "yml", "override.yaml", "override.yml"].map((end) => `${name}.${end}`),
);
const QUIET_COMPOSE = [
  "-q",
  "--quiet",
  "--services",
  "--volumes",
  "--images",
  "--profiles",
  "--networks",
  "--hash",
  "-o",
  "--output",
];
const NO_PATCH = "stat shortstat numstat name-only name-status quiet check summary raw s no-patch dirstat";

const VARIABLES: Omit<Origin, "what"> = {
  instead:
    'To list the names: `env | cut -d= -f1`. To see whether one is set: `test -n "$NAME" && echo set`.',
};

export function variableLines({ env }: GuardContext, names: readonly string[] = Object.keys(env)): Line[] {
  return names.flatMap((name) => {
    const secrets = secretsInVariable(name, env[name] ?? "");
    const origin = { what: `$${name}`, instead: VARIABLES.instead.replace("NAME", name) };
    return secrets.length > 0 ? { text: `${name}=${env[name]}`, name, secrets, origin } : [];
  });
}

/** `loaded` are the lines of the env files that the command line has sourced. */
export async function linesPrintedBy(
  program: Program,
  loaded: readonly Line[],
  context: GuardContext,
): Promise<Line[]> {
  const { name, argv, git } = program;
  const stored = STORED_CREDENTIALS.find((pattern) => isCallOf(program, pattern));
  if (stored && !NAMES_ONLY.some((words) => hasArguments(program, words))) {
    const instead = 'Hand it on unprinted, as in `TOKEN="$(…)" some-program`, or ask the user.';
    return guessedLines({ what: `the output of ${code(stored.replaceAll("*", "…"))}`, instead });
  }
  if (git) return among("diff show", git.command) && git.cwd ? linesInDiff(git, git.cwd, context) : [];
  if (isCallOf(program, "docker compose config")) return linesInCompose(program, context);

  const operands = argv.slice(1).filter((word) => !word.startsWith("-"));
  const printsAll =
    name === "env" ||
    (among("printenv set export declare typeset", name) &&
      operands.length === 0 &&
      !/^[+-][^px]/.test(argv[1] ?? ""));
  const printsNamed = name === "printenv" || (among("declare typeset", name) && argv.includes("-p"));
  if (!printsAll && !printsNamed) return [];
  if (program.within === "remote") {
    const isSecret = printsAll || operands.some((each) => isSecretName(each) && !isPlainName(each));
    return isSecret ? guessedLines({ what: "the remote environment", ...VARIABLES }) : [];
  }
  return [...variableLines(context), ...loaded].filter(
    (line) => printsAll || operands.includes(line.name ?? ""),
  );
}

/** Only what is not committed can be a secret, so only a diff with the index or the working tree counts. */
async function linesInDiff(
  { command, options, operands, paths }: GitCall,
  cwd: string,
  context: GuardContext,
): Promise<Line[]> {
  if (Object.keys(options).some((option) => among(NO_PATCH, option))) return [];
  const instead = (file: string): string => `Leave the file out: ${code(`git ${command} -- . ':!${file}'`)}`;
  const linesOf = (file: string, what = file): Line[] => {
    const location = context.locate(file);
    return isSecretFile(location.path, context.options)
      ? linesOfFile(location, context, { instead: instead(what) })
      : [];
  };
  const named = [...operands, ...paths];
  if (options["no-index"]) return named.flatMap((file) => linesOf(pathFrom(cwd, file), file));
  if (command === "show")
    return named
      .flatMap((each) => /^:(?:\d:)?(.+)/.exec(each)?.slice(1) ?? [])
      .flatMap((file) => linesOf(pathFrom(cwd, file), file));

  const git = new Git(context.run, cwd);
  if (operands.some((each) => each.includes("..") && !each.includes("/."))) return [];
  const status = await statusOf(git, paths, { untracked: "no" }).catch(() => undefined);
  const changed = (status?.entries ?? []).filter(({ path }) => isSecretFile(path, context.options));
  if (changed.length === 0) return [];
  // git itself tells revisions from paths. Without the setting it would rewrite the index.
  const cached = options.cached || options.staged ? ["--cached"] : [];
  const listed = await git.lines(
    "-c",
    "diff.autoRefreshIndex=false",
    "diff",
    "--name-only",
    "-z",
    ...cached,
    ...operands,
    ...(paths.length > 0 ? ["--", ...paths] : []),
  );
  const top = await git.top();
  return changed
    .filter(({ path }) => listed.includes(path))
    .flatMap(({ path }) => linesOf(`${top}/${path}`, path));
}

function linesInCompose(program: Program, context: GuardContext): Line[] {
  const { argv, cwd } = program;
  const has = (flag: string): boolean => argv.some((word) => word === flag || word.startsWith(`${flag}=`));
  if (QUIET_COMPOSE.some(has)) return [];
  const instead =
    "To check it: `docker compose config --quiet`. To see it: add `--no-interpolate --no-env-resolution`.";
  if (cwd === undefined)
    return guessedLines({ what: "the Compose file with its variables filled in", instead });
  const valuesOf = (flags: string): string[] =>
    argv.filter((_, index) => among(flags, argv[index - 1] ?? ""));
  const named = valuesOf("-f --file");
  const files = (named.length > 0 ? named : COMPOSE_FILES).map((file) => pathFrom(cwd, file));
  const linesOf = (file: string): Line[] => {
    const location = context.locate(file);
    return isSecretFile(location.path, context.options) ? linesOfFile(location, context, { instead }) : [];
  };
  return files.flatMap((file) => {
    const [text, folder] = [readText(file)?.replace(/^\s*#.*/gm, "") ?? "", posix.dirname(file)];
    const used: string[] = has("--no-interpolate")
      ? []
      : (text.match(/(?<=\$\{?)\w+|(?<=^\s+- )\w+$/gm) ?? []);
    const defaults = [`${folder}/.env`, ...valuesOf("--env-file").map((each) => pathFrom(cwd, each))].flatMap(
      linesOf,
    );
    const whole =
      has("--no-env-resolution") || !text.includes("env_file")
        ? []
        : (text.match(/[\w./-]*\.env[\w.-]*/g) ?? []);
    return [
      ...[...variableLines(context), ...defaults]
        .filter(({ name = "" }) => used.includes(name))
        .map((line) => ({ ...line, origin: { ...line.origin, instead } })),
      ...whole.flatMap((each) => linesOf(pathFrom(folder, each))),
    ];
  });
}
