import type { Context, OptionsSchema } from "@nerviz/core";
import { type CommandRule, commandsSchema } from "@nerviz/toolchains/commands";

export interface Options {
  /** Left out, the formatters that the project configures. */
  readonly commands?: readonly CommandRule[];
}

export type FormatContext = Context<Options>;

// Formatting at a commit would mean staging the result.
export const optionsSchema: OptionsSchema<Options> = (z, { globs }) =>
  z.object({ commands: commandsSchema(z, globs, ["edit"], ["edit", "stop"]) });
