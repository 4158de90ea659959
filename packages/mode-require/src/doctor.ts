import { type CommandContext, type Health, health } from "@nerviz/core";
import { capturesOf } from "./captures.js";
import type { Options } from "./options.js";

export async function examine({ options, files }: CommandContext<Options>): Promise<Health[]> {
  const { together, before, commitMessage } = options;
  const count = together.length + before.length + (commitMessage ? 1 : 0);
  if (count === 0)
    return [
      health.warn("Nothing is required.", "Add `together`, `before` or `commitMessage` to modes.require."),
    ];
  const paths = together.length > 0 ? await files() : [];
  const idle = together.filter(({ when }) => !paths.some((path) => capturesOf(path, when)));
  return idle.length === 0
    ? [health.pass(`Obligations: ${count}.`)]
    : idle.map(({ id }) =>
        health.warn(
          `No file is under rule \`${id}\`.`,
          "Correct its `when`, unless the files are yet to be written.",
        ),
      );
}
