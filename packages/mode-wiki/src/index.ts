import { defineMode, type ListedRule, type Mode, type Verdict, type Written } from "@nerviz/core";
import {
  isAppendOnly,
  isInCorpus,
  isSource,
  type Options,
  optionsSchema,
  type WikiContext,
} from "./options.js";

declare module "@nerviz/core" {
  interface ModeOptions {
    wiki: Written<Options>;
  }
}

const gates = (): Promise<typeof import("./hooks.js")> => import("./hooks.js");
const commands = (): Promise<typeof import("./commands.js")> => import("./commands.js");

async function stop(_: unknown, context: WikiContext): Promise<Verdict<"block">[]> {
  const changes = (await context.changes()).filter(({ path }) => isInCorpus(path, context.options));
  return changes.length > 0 ? (await gates()).judgeStop(changes, context) : [];
}

const wiki: Mode<Options> = defineMode({
  name: "wiki",
  description:
    "Keeps a wiki's sources unchanged and its log append-only, and holds a stop on a dead link or an invented quote.",
  options: optionsSchema,
  rules: ({ raw, pages, rules }) =>
    Object.entries({ "source-unchanged": "diff", "append-only": "diff", "wiki-faults": "run" } as const).map(
      ([id, evidence]): ListedRule => ({
        id,
        verdict: "block",
        about: [raw, pages, rules],
        seenIn: [evidence],
      }),
    ),
  bounded: true,
  hooks: {
    beforeWrite: (write, context) =>
      write.kind !== "mkdir" &&
      (isSource(write.path, context.options) || isAppendOnly(write.path, context.options))
        ? gates().then(({ judgeWrite }) => judgeWrite(write, context))
        : undefined,
    beforeCommit: async (commit, context) =>
      commit.scope === "call" ? undefined : (await gates()).judgeDiff(commit, context),
    stop,
    agentStop: stop,
  },
  commands: {
    wiki: {
      description:
        "Check the sources against their manifest, the links, the quotes and the state of each rule.",
      flags: {
        complete: { type: "boolean", description: "Fail on warnings too, such as a source with no page." },
      },
      gates: true,
      find: async (context) => (await commands()).inspect(context),
    },
    "wiki add": {
      description: "Store a text file as a source, and list it in the manifest.",
      operands: "<file>",
      flags: {
        origin: {
          type: "string",
          description: "The talk, book or post that it comes from. Sources of one origin count as one.",
        },
        from: { type: "string", description: "Where it was found, such as a URL." },
      },
      run: async (context) => (await import("./add.js")).addSource(context),
    },
  },
  doctor: async (context) => (await import("./doctor.js")).examine(context),
});

export default wiki;
