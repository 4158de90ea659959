import { type Context, defineMode, type Mode, type Verdict, type Written } from "@nerviz/core";
import { type Options, optionsSchema } from "./options.js";

declare module "@nerviz/core" {
  interface ModeOptions {
    context: Written<Options>;
  }
}

function atStart(context: Context<Options>): Promise<Verdict<"note" | "warn">[]> | undefined {
  const { actor, options } = context;
  if (!actor.agent || !options.inject.some(({ to }) => actor.is(to))) return undefined;
  return import("./handout.js").then(({ handOver }) => handOver(context));
}

const context: Mode<Options> = defineMode({
  name: "context",
  description: "Hands each agent the files or sections that it needs, as it starts.",
  options: optionsSchema,
  bounded: true,
  idleHooks: ({ inject }) => (inject.length > 0 ? [] : ["agentStart", "sessionStart"]),
  hooks: {
    agentStart: (_, context) => atStart(context),
    // A main thread that runs as an agent has no other start. A resumed one still has what it was handed.
    sessionStart: ({ reason }, context) => (reason === "resume" ? undefined : atStart(context)),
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
