import type { Context, OptionsSchema } from "@nerviz/core";
import { type CommandRule, commandsSchema } from "@nerviz/toolchains/commands";

export interface Options {
  /** Left out, the tests of the changed modules and of those that depend on them. */
  readonly commands?: readonly CommandRule[];
}

export type TestsContext = Context<Options>;

export const optionsSchema: OptionsSchema<Options> = (z, { globs }) =>
  z.object({ commands: commandsSchema(z, globs, ["stop", "commit"]) });
