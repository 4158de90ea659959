import { resolve } from "node:path";
import { UsageError } from "@nerviz/runtime";
import { type Command, type Commands, EXIT } from "../command.js";
import { BLUEPRINT_FLAGS } from "../export/flags.js";
import { exportHarness } from "../export/harness.js";

const command: Command = {
  description: "Give a folder an architecture, and the skills, agents and hooks that keep to it.",
  operands: "<dir>",
  flags: {
    ...BLUEPRINT_FLAGS,
    "dry-run": { type: "boolean", description: "List what would change, and change nothing." },
  },
  async run({ operands: [folder, ...others], flags }) {
    if (!folder || others.length > 0)
      throw new UsageError("Name one folder, as in: nerviz export . --blueprint clean");
    await exportHarness(resolve(folder), flags);
    return EXIT.fine;
  },
};

export const commands: Commands = { export: command };
