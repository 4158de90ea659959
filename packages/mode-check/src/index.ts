import {
  type Context,
  defineMode,
  type ListedRule,
  type Mode,
  type Verdict,
  type WriteEvent,
  type Written,
} from "@nerviz/core";
import { type Options, optionsSchema } from "./options.js";
import { isCompiled, isRuled } from "./scope.js";

declare module "@nerviz/core" {
  interface ModeOptions {
    check: Written<Options>;
  }
}

function isOurs(writes: readonly WriteEvent[], { options }: Context<Options>): boolean {
  return writes.some((write) => isRuled(write, options) || isCompiled(write, options));
}

async function judgeStop(_: unknown, context: Context<Options>): Promise<Verdict<"block" | "warn">[]> {
  const changes = await context.changes();
  return changes.length > 0 ? (await import("./hooks.js")).atStop(changes, context) : [];
}

const check: Mode<Options> = defineMode({
  name: "check",
  description:
    "Holds architecture boundaries and banned patterns, and brings compile errors back after each edit.",
  options: optionsSchema,
  rules: ({ boundaries, patterns, commands }) => [
    ...[...boundaries, ...patterns].map(
      (rule): ListedRule => ({
        ...rule,
        isBrokenBy: async (example, context) =>
          (await import("./rules/examples.js")).breaks(example, rule, context),
      }),
    ),
    { id: "compile", verdict: commands?.length === 0 ? "off" : "block", seenIn: [] },
  ],
  defaults: { timeoutSeconds: 300 },
  bounded: true,
  hooks: {
    beforeWrites: async ({ writes }, context) =>
      isOurs(writes, context) ? (await import("./hooks.js")).beforeWrites(writes, context) : undefined,
    afterWrites: async ({ writes, shell, failed }, context) =>
      (shell || !failed) && isOurs(writes, context)
        ? (await import("./hooks.js")).afterWrites(writes, context)
        : undefined,
    beforeCommit: async (commit, context) => (await import("./hooks.js")).beforeCommit(commit, context),
    stop: judgeStop,
    agentStop: judgeStop,
  },
  commands: {
    check: {
      description: "List the imports that cross a boundary, and the lines that match a banned pattern.",
      operands: "[paths...]",
      flags: { since: { type: "string", description: "Only the files that changed since this git ref." } },
      gates: true,
      find: async (context) => (await import("./commands.js")).inspect(context),
    },
  },
  doctor: async (context) => (await import("./doctor.js")).examine(context),
});

export default check;
