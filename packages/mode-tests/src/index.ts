import { type Actor, defineMode, type Mode, type Written } from "@nerviz/core";
import { applies } from "@nerviz/toolchains/commands";
import { type Options, optionsSchema } from "./options.js";

declare module "@nerviz/core" {
  interface ModeOptions {
    tests: Written<Options>;
  }
}

function canWrite({ territories }: Actor): boolean {
  return territories.length === 0 || territories.some(({ writeAllow }) => writeAllow?.length !== 0);
}

const tests: Mode<Options> = defineMode({
  name: "tests",
  description: "Lets no turn end red, and no commit be made red.",
  options: optionsSchema,
  defaults: { timeoutSeconds: 300 },
  rules: ({ commands }) => {
    const verdict = commands?.length === 0 ? "off" : "block";
    return [
      { id: "red-tests", verdict, seenIn: [] },
      { id: "weakened-tests", verdict, seenIn: ["diff"] },
    ];
  },
  bounded: true,
  idleHooks: ({ commands }) => (commands?.some(({ on }) => on.includes("edit")) ? [] : ["afterWrite"]),
  hooks: {
    async stop({ running }, context) {
      // Wait for the agents that still run: unfinished work fails tests.
      if (running.some(canWrite)) return context.keepChanges();
      const changes = await context.changes();
      return changes.length > 0 ? (await import("./hooks.js")).judgeStop(changes, context) : undefined;
    },
    beforeCommit: async (commit, context) =>
      commit.scope === "call"
        ? (await import("./hooks.js")).judgeCommit(commit, context)
        : (await import("./weakening/diff.js")).judgeDiff(commit, context),
    afterWrite: (write, context) =>
      write.kind === "write" &&
      (!write.failed || write.via === "shell") &&
      context.options.commands?.some((rule) => applies(rule, "edit", write.path))
        ? import("./hooks.js").then(({ judgeEdit }) => judgeEdit(write, context))
        : undefined,
  },
  commands: {
    tests: {
      description: "Run the tests afresh.",
      flags: {
        since: { type: "string", description: "Only those that the changes since this git ref affect." },
        json: { type: "boolean", description: "Print JSON." },
      },
      run: async (context) => (await import("./commands.js")).testByHand(context),
    },
  },
  doctor: async (context) => (await import("./doctor.js")).examine(context),
});

export default tests;
