import type { Context, OptionsSchema } from "@nerviz/core";
import { type CommandRule, commandsSchema } from "@nerviz/toolchains/commands";

export interface Options {
  /** Left out, the linters that the project configures. */
  readonly commands?: readonly CommandRule[];
  /** Also holds on what a linter only warns of. */
  readonly warnings: boolean;
}

export type LintContext = Context<Options>;

const MOMENTS = ["stop", "commit"] as const;

export const optionsSchema: OptionsSchema<Options> = (z, { globs }) =>
  z.object({ commands: commandsSchema(z, globs, MOMENTS, MOMENTS), warnings: z.boolean().default(false) });
