import {
  defineMode,
  type ListedRule,
  type Mode,
  type StopEvent,
  type Verdict,
  type Written,
} from "@nerviz/core";
import { FORMATTING_CALLS, onlyFormats } from "./execution/formatting.js";
import { asksOfAnswer, type Options, optionsSchema, type ProofContext } from "./options.js";
import { mayRunCode } from "./runners/names.js";

declare module "@nerviz/core" {
  interface ModeOptions {
    proof: Written<Options>;
  }
}

const proof: Mode<Options> = defineMode({
  name: "proof",
  description: "Holds the stop until the code that was written has been run, and the answer shows it.",
  options: optionsSchema,
  rules: ({ execution, prediction, todo, sections, output, profiles, cite, ignore }) =>
    Object.entries({
      execution: execution ? [ignore] : [],
      prediction: prediction ? [true] : [],
      todo: todo ? [todo] : [],
      answer: [
        ...sections,
        ...output.map((heading) => ({ output: heading })),
        ...Object.entries(profiles),
        ...(cite ? [cite] : []),
      ],
    }).flatMap(([id, entries]) =>
      entries.map((about): ListedRule => ({ id, verdict: "block", about, seenIn: [] })),
    ),
  bounded: true,
  idleHooks: ({ prediction, execution }) => [
    ...(prediction ? [] : (["beforeShell"] as const)),
    ...(execution ? [] : (["afterShell"] as const)),
  ],
  hooks: {
    beforeShell: (shell, context) =>
      shell.programs.some(mayRunCode)
        ? import("./prediction.js").then(({ demandPrediction }) => demandPrediction(shell, context))
        : undefined,
    afterShell(shell, context) {
      if (onlyFormats(shell)) context.store.append(FORMATTING_CALLS, shell.callId);
      return shell.programs.some(mayRunCode)
        ? import("./execution/record.js").then(({ recordRuns }) => recordRuns(shell, context))
        : undefined;
    },
    stop,
    agentStop: stop,
  },
  commands: {
    proof: {
      description: "Check an answer's sections and cited rules, and the runs in its transcript.",
      operands: "<answer.md>",
      flags: {
        transcript: { type: "string", description: "The session's .jsonl file. Its last turn is judged." },
        profile: { type: "string", description: "The skill whose profile the answer must fit." },
      },
      find: async (context) => (await import("./commands.js")).checkByHand(context),
    },
  },
  doctor: async (context) => (await import("./doctor.js")).examine(context),
});

async function stop(event: StopEvent, context: ProofContext): Promise<Verdict<"block" | "warn">[]> {
  const changes = await context.changes();
  if (changes.length === 0 && !context.options.todo && !asksOfAnswer(context.options)) return [];
  return (await import("./hooks.js")).judgeStop(event, changes, context);
}

export default proof;
