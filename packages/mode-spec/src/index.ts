import { defineMode, type ListedRule, type Mode, type Verdict, type Written } from "@nerviz/core";
import { isSpec, type Options, optionsSchema, type SpecContext } from "./options.js";
import { assignTask, noteTask } from "./task.js";

declare module "@nerviz/core" {
  interface ModeOptions {
    spec: Written<Options>;
  }
}

const gates = (): Promise<typeof import("./hooks.js")> => import("./hooks.js");

async function stop(_: unknown, context: SpecContext): Promise<Verdict<"block">[]> {
  const specs = (await context.changes()).filter(({ path }) => isSpec(path, context.options));
  return specs.length > 0 ? (await gates()).judgeUnseen(specs, context) : [];
}

const spec: Mode<Options> = defineMode({
  name: "spec",
  description:
    "Holds a spec's life: the user approves it, no code is written for a draft, and implemented means tested.",
  options: optionsSchema,
  rules: ({ files, sections, builders }) => [
    { id: "spec-approval", verdict: "ask", about: files, seenIn: [] },
    ...[files, ...sections].map(
      (about): ListedRule => ({ id: "spec-incomplete", verdict: "block", about, seenIn: ["diff"] }),
    ),
    // It reads the tests on disk, which are not those of an old commit.
    { id: "spec-unfinished", verdict: "block", about: files, seenIn: ["run"] },
    ...builders.map((about): ListedRule => ({ id: "code-for-draft", verdict: "block", about, seenIn: [] })),
  ],
  tools: ({ builders }) => (builders.length > 0 ? ["Agent"] : []),
  idleHooks: ({ builders }) => (builders.length > 0 ? [] : ["prompt", "beforeTool", "agentStart"]),
  hooks: {
    prompt: ({ text }, context) => noteTask(text, "prompt", context),
    beforeTool: ({ input }, context) => noteTask(JSON.stringify(input), "call", context),
    agentStart: (_, context) => assignTask(context),
    async beforeWrites(event, context) {
      const { writes } = event;
      const { options, actor } = context;
      const specs = writes.filter(({ path, kind }) => kind === "write" && isSpec(path, options));
      const code = actor.is(options.builders)
        ? writes.find(({ path, absolutePath }) => path !== absolutePath && !path.endsWith(".md"))
        : undefined;
      return [
        ...(specs.length > 0 ? await (await gates()).judgeWrites(specs, event, context) : []),
        code && (await (await import("./drafts.js")).judgeCode(code, context)),
      ];
    },
    beforeCommit: async (commit, context) =>
      commit.scope === "call" ? undefined : (await gates()).judgeDiff(commit, context),
    stop,
    agentStop: stop,
  },
  commands: {
    spec: {
      description: "List what stands between each spec and its next status.",
      operands: "[paths...]",
      find: async (context) => (await import("./commands.js")).inspect(context),
    },
  },
  doctor: async (context) => (await import("./doctor.js")).examine(context),
});

export default spec;
