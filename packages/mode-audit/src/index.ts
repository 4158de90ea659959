import { posix } from "node:path";
import { type Command, defineMode, type Mode, type Written } from "@nerviz/core";
import { type Options, optionsSchema } from "./options.js";
import { noteWrites } from "./record/facts.js";

declare module "@nerviz/core" {
  interface ModeOptions {
    audit: Written<Options>;
  }
}

type Recorder = typeof import("./record/recorder.js");
type Actions = typeof import("./commands/index.js");

const recorder = (): Promise<Recorder> => import("./record/recorder.js");
const actions = (): Promise<Actions> => import("./commands/index.js");

const json = { type: "boolean", description: "Print JSON." } as const;
const since = { type: "string", description: "Only runs since a date, or since 12h, 7d or 4w ago." } as const;

const commands: Record<string, Command<Options>> = {
  audit: {
    description: "List recent runs, and totals per skill, agent and model.",
    flags: { since, json },
    run: async (context) => (await actions()).list(context),
  },
  "audit show": {
    description: "Show the report of one run, by its id or name. Default: the latest.",
    operands: "[run]",
    flags: { json },
    run: async (context) => (await actions()).show(context),
  },
  "audit report": {
    description: "Write one self-contained page to share.",
    operands: "[file]",
    flags: { html: { type: "boolean", description: "As HTML, which is the default." }, since },
    run: async (context) => (await actions()).report(context),
  },
  "audit export": {
    description: "Send the runs to a collector, or print them as CSV.",
    operands: "[file]",
    flags: {
      otlp: { type: "string", description: "The URL of an OTLP/HTTP collector." },
      csv: { type: "boolean", description: "One row for each run, to the file or to stdout." },
      since,
    },
    run: async (context) => (await actions()).exportRuns(context),
  },
  "audit genesis": {
    description: "Make a run, once, from a transcript that no hook saw.",
    operands: "<transcript>",
    run: async (context) => (await actions()).genesis(context),
  },
  "audit import": {
    description: "Bring in the ledgers of the Java Nerviz.",
    operands: "[folder]",
    flags: { "dry-run": { type: "boolean", description: "Say what would be imported, and change nothing." } },
    run: async (context) => (await actions()).importLedgers(context),
  },
};

const audit: Mode<Options> = defineMode({
  name: "audit",
  description: "Records what each skill and agent did, what it cost, and what was refused.",
  stage: "observe",
  options: optionsSchema,
  bounded: true,
  owns: ({ dir }) =>
    ["ledger/**", "runs/**", "report.html"].map((name) => posix.join(dir.replaceAll("\\", "/"), name)),
  hooks: {
    afterWrites(event, context) {
      const { writes, shell, failed } = event;
      if (shell || !failed) noteWrites(writes, context);
      if (failed || shell?.programs.some(({ commits }) => commits))
        return recorder().then((r) => r.finished(event, context));
    },
    prompt: async (event, context) => (await recorder()).prompt(event, context),
    beforeCall: async (event, context) => (await recorder()).call(event, context),
    afterCall: async (event, context) => (await recorder()).returned(event, context),
    agentStart: async (event, context) => (await recorder()).agentStart(event, context),
    agentStop: async (_, context) => (await recorder()).stop(context),
    stop: async (_, context) => (await recorder()).stop(context),
    objection: async (event, context) => (await recorder()).objection(event, context),
    notice: async (event, context) => (await recorder()).notice(event, context),
    sessionEnd: async (_, context) => (await recorder()).sessionEnd(context),
  },
  commands,
  doctor: async (context) => (await import("./doctor.js")).examine(context),
});

export default audit;
