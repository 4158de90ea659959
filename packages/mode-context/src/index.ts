import { type Context, defineMode, type Mode, type Verdict, type Written } from "@nerviz/core";
import { atStartOf, type Options, optionsSchema } from "./options.js";
import { handOverAtTouch, noteCompaction } from "./touch.js";

declare module "@nerviz/core" {
  interface ModeOptions {
    context: Written<Options>;
  }
}

function atStart(context: Context<Options>): Promise<Verdict<"note" | "warn">[]> | undefined {
  const { actor, options } = context;
  if (!actor.agent || atStartOf(actor, options).length === 0) return undefined;
  return import("./handout.js").then(({ handOver }) => handOver(context));
}

const context: Mode<Options> = defineMode({
  name: "context",
  description: "Hands each agent the files or sections that it needs, as it starts or first touches a file.",
  // It must know that a call will run, or a note would be counted as handed over and then dropped.
  stage: "observe",
  options: optionsSchema,
  bounded: true,
  idleHooks({ inject, ruleFiles }) {
    const [atStarts, atTouches] = [
      inject.some(({ paths }) => !paths),
      ruleFiles || inject.some(({ paths }) => paths),
    ];
    return [
      ...(atStarts ? [] : (["agentStart"] as const)),
      ...(atTouches ? [] : (["beforeWrites", "beforeRead", "notice"] as const)),
      ...(atStarts || atTouches ? [] : (["sessionStart"] as const)),
    ];
  },
  hooks: {
    agentStart: (_, context) => atStart(context),
    sessionStart({ reason }, context) {
      if (reason === "compact") noteCompaction(context);
      // A main thread that runs as an agent has no other start. A resumed one still has what it was handed.
      return reason === "resume" ? undefined : atStart(context);
    },
    notice: ({ kind }, context) => (kind === "compaction" ? noteCompaction(context) : undefined),
    beforeWrites: ({ writes, shell }, context) =>
      handOverAtTouch([...writes, ...(shell?.reads ?? [])], context),
    beforeRead: (read, context) => (read.via === "tool" ? handOverAtTouch([read], context) : undefined),
  },
  commands: {
    context: {
      description: "Print what an agent is handed at its start.",
      operands: "<agent>",
      flags: { json: { type: "boolean", description: "Print JSON." } },
      run: async (context) => (await import("./commands.js")).preview(context),
    },
  },
  doctor: async (context) => (await import("./doctor.js")).examine(context),
});

export default context;
