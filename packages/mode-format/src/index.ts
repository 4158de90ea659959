import { defineMode, type Mode, type WriteEvent, type Written } from "@nerviz/core";
import { applies, mayBeFormatted } from "@nerviz/toolchains/commands";
import { type Options, optionsSchema } from "./options.js";

declare module "@nerviz/core" {
  interface ModeOptions {
    format: Written<Options>;
  }
}

function isCovered(write: WriteEvent, { commands }: Options): boolean {
  if (write.kind !== "write") return false;
  return commands?.some((rule) => applies(rule, "edit", write.path)) ?? mayBeFormatted(write);
}

const format: Mode<Options> = defineMode({
  name: "format",
  description: "Formats each file that the agent writes, with the formatter that the project configures.",
  stage: "fix",
  bounded: true,
  options: optionsSchema,
  idleHooks: ({ commands }) => (commands?.some(({ on }) => on.includes("stop")) ? [] : ["stop"]),
  hooks: {
    afterWrites({ writes: all, shell, failed }, context) {
      const writes = all.filter((write) => isCovered(write, context.options));
      if (writes.length === 0 || (failed && !shell)) return undefined;
      return import("./hooks.js").then(({ afterWrites }) => afterWrites(writes, shell, context));
    },
    stop: async (_, context) => (await import("./hooks.js")).atStop(context),
  },
  commands: {
    format: {
      description: "Format files, or the whole project.",
      operands: "[paths...]",
      flags: {
        since: { type: "string", description: "Only the files that changed since this git ref." },
        json: { type: "boolean", description: "Print JSON." },
      },
      run: async (context) => (await import("./commands.js")).formatByHand(context),
    },
  },
  doctor: async (context) => (await import("./doctor.js")).examine(context),
});

export default format;
