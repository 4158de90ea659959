// Other ways to say the same, from each program's manual.
import { lookUp } from "@nerviz/basics";
import type { Program } from "../types.js";

/** In each word, the spellings of one thing. */
type Synonyms = Readonly<Record<string, string>>;

const SUBCOMMANDS: Synonyms = {
  npm: "install|i|add|in|ins|inst|isntall uninstall|un|unlink|remove|rm|r update|up|upgrade test|t|tst run|run-script exec|x",
  pnpm: "install|i remove|rm|uninstall|un update|up|upgrade test|t|tst",
  bun: "install|i add|a remove|rm",
  helm: "uninstall|delete|del|un",
};

/** By program, and by program and subcommand. */
const FLAGS: Synonyms = {
  rm: "-r|-R|--recursive -f|--force",
  cp: "-r|-R|--recursive -f|--force",
  chmod: "-R|--recursive",
  chown: "-R|--recursive",
  curl: "-X|--request -k|--insecure -d|--data",
  docker: "-a|--all -f|--force -d|--detach",
  "docker compose": "-v|--volumes -V|--renew-anon-volumes",
  "docker rm": "-v|--volumes",
  gh: "-X|--method -y|--yes",
  git: "-f|--force -q|--quiet",
  "git add": "-A|--all -u|--update -p|--patch",
  "git branch": "-d|--delete -m|--move",
  "git commit": "-a|--all -m|--message -n|--no-verify -s|--signoff",
  "git push": "-d|--delete -u|--set-upstream",
  "git rebase": "-i|--interactive",
  "git stash": "-u|--include-untracked",
  "git tag": "-d|--delete",
  kubectl: "-A|--all-namespaces -n|--namespace -f|--filename -k|--kustomize -o|--output",
  npm: "-g|--global -D|--save-dev -f|--force",
  pip: "-U|--upgrade -e|--editable -r|--requirement",
  pnpm: "-g|--global -D|--save-dev -r|--recursive",
  terraform: "-auto-approve|--auto-approve -destroy|--destroy",
};

/** Programs that take another's commands. */
const STANDS_FOR: Synonyms = {
  "docker-compose": "docker compose",
  podman: "docker",
  "podman-compose": "docker compose",
  nerdctl: "docker",
  tofu: "terraform",
  terragrunt: "terraform",
  oc: "kubectl",
  flyctl: "fly",
};
const RUNS_A_SCRIPT = ["pdb", "cProfile", "profile", "trace"];

function synonymsOf(word: string, list = ""): string[] {
  const groups = list.split(" ").map((group) => group.split("|"));
  return groups.find((group) => group.includes(word)) ?? [word];
}

export function subcommandSpellings(program: string, word: string): string[] {
  return synonymsOf(word, lookUp(SUBCOMMANDS, program));
}

export function flagSpellings([program = "", subcommand]: readonly string[], flag: string): string[] {
  return synonymsOf(
    flag,
    `${lookUp(FLAGS, `${program} ${subcommand}`) ?? ""} ${lookUp(FLAGS, program) ?? ""}`,
  );
}

/** `pip3.12` is `pip`, `./bin/rails` is `rails`, and `docker-compose` is `docker compose`. */
export function plainName(name: string): string[] {
  const plain = name.replace(/^.*[\\/]/, "").replace(/^(python|pip)[\d.]+$/, "$1");
  return plain === "docker-compose" ? ["docker", "compose"] : [plain];
}

/** Each way in which the call could be written: `python -m pip install` is `pip install` too. */
export function readingsOf(
  { name, argv, git, script }: Program,
  pattern: readonly string[] = [],
): string[][] {
  if (git) return [[name, git.command, ...git.operands, ...git.paths]];
  const [args, program] = [argv.slice(1), plainName(name)];
  const module = program[0] === "python" ? args.indexOf("-m") : -1;
  if (module >= 0) {
    // What follows the module's name is no script of Python's: `python -m mypy a.py` does not run `a.py`.
    const isWhole = pattern.includes("-m") || RUNS_A_SCRIPT.includes(args[module + 1] ?? "");
    return [[...program, ...args.slice(0, isWhole ? undefined : module + 2)], args.slice(module + 1)];
  }
  const original = lookUp(STANDS_FOR, name)?.split(" ");
  const readings = [program, ...(original ? [original] : [])].map((start) => [...start, ...args]);
  if (script === undefined) return readings;
  return [...readings, [name, "run", script], ...(name === "npm" ? [] : [[name, script]])];
}
