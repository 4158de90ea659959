import { code } from "@nerviz/basics/wording";
import type { GitCall, Program } from "@nerviz/core";
import type { Options, RuleId } from "../options.js";
import { byRule, type Refusal } from "../verdicts.js";

interface GitRule {
  readonly id: RuleId;
  /** By command: whether a call breaks the rule. */
  readonly commands: Readonly<Record<string, (call: GitCall, env: Program["env"]) => unknown>>;
  readonly harm: string;
  readonly instead: string;
}

/** How husky, lefthook, pre-commit, overcommit and simple-git-hooks are switched off. */
const HOOK_SWITCHES: Readonly<Record<string, RegExp>> = {
  HUSKY: /^0$/,
  HUSKY_SKIP_HOOKS: /^(1|true)$/,
  LEFTHOOK: /^(0|false)$/,
  LEFTHOOK_EXCLUDE: /./,
  SKIP: /./,
  OVERCOMMIT_DISABLE: /^1$/,
  SKIP_SIMPLE_GIT_HOOKS: /^1$/,
};

const refspecsOf = ({ operands, paths, config }: GitCall): string[] => [
  ...operands,
  ...paths,
  ...Object.entries(config).flatMap(([key, value]) => (/^remote\..+\.push$/.test(key) ? [value] : [])),
];

const skipsHooks = ({ options, config }: GitCall, env: Program["env"]): unknown =>
  options["no-verify"] ||
  "core.hookspath" in config ||
  Object.entries(HOOK_SWITCHES).some(([name, off]) => off.test(env[name] ?? ""));

const RULES: readonly GitRule[] = [
  {
    id: "force-push",
    commands: {
      push: (call) =>
        call.options.force ||
        call.options.mirror ||
        refspecsOf(call).some((refspec) => refspec.startsWith("+")) ||
        Object.entries(call.config).some(
          ([key, value]) => /^remote\..+\.mirror$/.test(key) && value !== "false",
        ),
    },
    harm: "rewrites history that others may have",
    instead: "Pull or merge, and push a new commit. Rewriting shared history is the user's to do.",
  },
  {
    id: "force-with-lease",
    commands: { push: ({ options }) => options["force-with-lease"] && !options.force },
    harm: "rewrites history that others may have fetched",
    instead: "Push a new commit instead. If you have rebased or amended, leave the push to the user.",
  },
  {
    id: "delete-remote-branch",
    commands: {
      push: (call) =>
        call.options.delete ||
        call.options.prune ||
        refspecsOf(call).some((refspec) => /^\+?:./.test(refspec)),
    },
    harm: "deletes a branch or tag on the remote",
    instead: "Tell the user what can go, and leave the deletion to them.",
  },
  {
    id: "skip-git-hooks",
    commands: {
      ...Object.fromEntries(
        ["commit", "push", "merge", "pull", "rebase", "am"].map((name) => [name, skipsHooks]),
      ),
      config: ({ operands }) => /(^| )core\.hookspath (\/dev\/null|nul|)$/i.test(operands.join(" ")),
    },
    harm: "skips the repository's git hooks",
    instead: "Run it with the hooks, and fix what they report.",
  },
];

export function judgeGit({ git, env }: Program, options: Options): Refusal[] {
  if (!git || git.options["dry-run"]) return [];
  return RULES.filter(
    ({ commands }) => Object.hasOwn(commands, git.command) && commands[git.command]?.(git, env),
  ).map(({ id, harm, instead }) =>
    byRule(id, options, `This ${code(`git ${git.command}`)} ${harm}.`, instead),
  );
}
