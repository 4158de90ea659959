import { defineMode, type Mode, type Written } from "@nerviz/core";
import { noteDocker, noteWrite, turnsWork } from "./notes.js";
import { type Options, optionsSchema } from "./options.js";

declare module "@nerviz/core" {
  interface ModeOptions {
    compose: Written<Options>;
  }
}

const compose: Mode<Options> = defineMode<Options>({
  name: "compose",
  description: "Checks that the Docker Compose stack really comes up, and that the host can reach it.",
  options: optionsSchema,
  rules: () => [{ id: "broken-stack", verdict: "block", seenIn: [] }],
  defaults: { timeoutSeconds: 60 },
  bounded: true,
  hooks: {
    afterShell: noteDocker,
    afterWrite: noteWrite,
    async stop(_, context) {
      const work = await turnsWork(context);
      if (work.changes.length + work.notes.length === 0) return undefined;
      return (await import("./hooks.js")).gate(work, context);
    },
  },
  commands: {
    compose: {
      description: "Check the Compose files, and the state of their containers.",
      flags: { "files-only": { type: "boolean", description: "Judge the files alone, and run no docker." } },
      gates: true,
      find: async (context) => (await import("./commands.js")).inspect(context),
    },
  },
  doctor: async (context) => (await import("./doctor.js")).examine(context),
});

export default compose;
