import {
  type Context,
  defineMode,
  type Mode,
  type Verdict,
  type WriteEvent,
  type Written,
} from "@nerviz/core";
import { type Options, optionsSchema } from "./options.js";
import { isCheckedCommit, isCompiled, isRuled } from "./scope.js";

declare module "@nerviz/core" {
  interface ModeOptions {
    check: Written<Options>;
  }
}

/** A call is judged whole, so that a command that writes ten files compiles once. */
function judge(
  moment: "beforeWrites" | "afterWrites",
  writes: readonly WriteEvent[],
  context: Context<Options>,
): Promise<Verdict<"block" | "note" | "warn">[]> | undefined {
  const isOurs = writes.some(
    (write) => isRuled(write, context.options) || isCompiled(write, context.options),
  );
  return isOurs
    ? import("./hooks.js").then(({ beforeWrites, afterWrites }) =>
        ({ beforeWrites, afterWrites })[moment](writes, context),
      )
    : undefined;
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
  defaults: { timeoutSeconds: 300 },
  bounded: true,
  hooks: {
    beforeWrite: (write, context) =>
      write.via === "tool" ? judge("beforeWrites", [write], context) : undefined,
    afterWrite: (write, context) =>
      write.via === "tool" && !write.failed ? judge("afterWrites", [write], context) : undefined,
    beforeShell: (shell, context) =>
      isCheckedCommit(shell, context.options)
        ? import("./hooks.js").then(({ beforeCommit }) => beforeCommit(shell.writes, context))
        : judge("beforeWrites", shell.writes, context),
    afterShell: ({ writes }, context) => judge("afterWrites", writes, context),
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
