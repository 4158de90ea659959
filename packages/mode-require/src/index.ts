import { defineMode, type HookName, type ListedRule, type Mode, type Written } from "@nerviz/core";
import { callsNamedBy, isPush } from "./calls.js";
import { fits, judgeMessage } from "./message.js";
import { type Moment, type Options, optionsSchema } from "./options.js";

declare module "@nerviz/core" {
  interface ModeOptions {
    require: Written<Options>;
  }
}

const companions = (): Promise<typeof import("./together.js")> => import("./together.js");

function holdsAt(moment: Moment, { together }: Options): boolean {
  return together.some(({ on }) => on.includes(moment));
}

function rulesOf({ together, before, commitMessage }: Options): ListedRule[] {
  return [
    ...together.map(
      (rule): ListedRule => ({
        ...rule,
        seenIn: ["diff"],
        // The paths that change together, with spaces or commas between them.
        async isBrokenBy(example) {
          const paths = example.split(/[\s,]+/);
          return (
            (await companions()).unmet(
              rule,
              paths.map((path) => ({ path, kind: "added" })),
              paths,
            ).length > 0
          );
        },
      }),
    ),
    ...before.map(
      (rule): ListedRule => ({
        ...rule,
        seenIn: [],
        isBrokenBy: async (example, { analyze, root }) =>
          callsNamedBy(rule, await analyze(example, root), root).length > 0,
      }),
    ),
    ...[commitMessage ?? []].flat().map(
      (rule): ListedRule => ({
        ...rule,
        seenIn: ["call", "commit"],
        isBrokenBy: (example) => !fits(example, rule),
      }),
    ),
  ];
}

const mode: Mode<Options> = defineMode({
  name: "require",
  description:
    "Holds obligations: files that change together, a check before a command, and the form of a commit message.",
  options: optionsSchema,
  rules: rulesOf,
  // A rule about companions is a guess about intent, so one reminder is enough.
  defaults: { maxBlocks: 1, timeoutSeconds: 300 },
  bounded: true,
  idleHooks(options) {
    const needed: Partial<Record<HookName, unknown>> = {
      stop: holdsAt("stop", options),
      beforeShell: options.before.length > 0 || holdsAt("push", options),
      beforeCommit: options.commitMessage || options.together.length > 0,
    };
    return (Object.keys(needed) as HookName[]).filter((hook) => !needed[hook]);
  },
  hooks: {
    async stop({ running }, context) {
      // An agent that still works may be writing the other half.
      if (running.length > 0) return context.keepChanges();
      const changes = await context.changes();
      return changes.length > 0 ? (await companions()).atStop(changes, context) : undefined;
    },
    async beforeCommit(commit, context) {
      const isBound =
        commit.scope === "range" || commit.scope === "commit" || holdsAt("commit", context.options);
      return [
        judgeMessage(commit, context),
        ...(isBound ? await (await companions()).atCommit(commit, context) : []),
      ];
    },
    async beforeShell(shell, context) {
      const { options, root } = context;
      const pushes = holdsAt("push", options) ? shell.programs.filter(isPush) : [];
      const due = options.before.filter((rule) => callsNamedBy(rule, shell, root).length > 0);
      return [
        ...(pushes.length > 0 ? await (await companions()).atPush(pushes, shell, context) : []),
        ...(due.length > 0 ? await (await import("./before.js")).runChecks(due, shell, context) : []),
      ];
    },
  },
  doctor: async (context) => (await import("./doctor.js")).examine(context),
});

export default mode;
