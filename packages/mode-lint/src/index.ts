import { defineMode, type Mode, type Verdict, type Written } from "@nerviz/core";
import { applies, mayCompile } from "@nerviz/toolchains/commands";
import { type LintContext, type Options, optionsSchema } from "./options.js";

declare module "@nerviz/core" {
  interface ModeOptions {
    lint: Written<Options>;
  }
}

function mayBeLinted(path: string, { commands = [] }: Options): boolean {
  return mayCompile(path) || commands.some((rule) => applies(rule, "stop", path));
}

async function stop(_: unknown, context: LintContext): Promise<Verdict<"block" | "warn">[]> {
  const changes = await context.changes();
  return changes.length > 0 ? (await import("./hooks.js")).judgeStop(changes, context) : [];
}

const lint: Mode<Options> = defineMode({
  name: "lint",
  description: "Holds the stop and the commit on what the project's own linters newly find.",
  options: optionsSchema,
  rules: ({ commands, warnings }) =>
    ["errors", ...(warnings ? ["warnings"] : [])].map((about) => ({
      id: "lint",
      verdict: commands?.length === 0 ? "off" : "block",
      about,
      seenIn: ["run"],
    })),
  defaults: { timeoutSeconds: 300 },
  bounded: true,
  hooks: {
    beforeWrite: (write, context) =>
      mayBeLinted(write.path, context.options) && write.content?.includes("nerviz-allow ")
        ? import("./comments.js").then(({ askAboutExceptions }) => askAboutExceptions(write, context))
        : undefined,
    beforeCommit: async (commit, context) => (await import("./hooks.js")).judgeCommit(commit, context),
    stop,
    agentStop: stop,
  },
  commands: {
    lint: {
      description: "List all that the project's linters find, the old findings too.",
      operands: "[paths...]",
      flags: { since: { type: "string", description: "Only the files that changed since this git ref." } },
      find: async (context) => (await import("./commands.js")).inspect(context),
    },
  },
  doctor: async (context) => (await import("./doctor.js")).examine(context),
});

export default lint;
