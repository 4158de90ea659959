import { type CommandContext, type Health, health } from "@nerviz/core";
import { specsOf } from "./commands.js";
import type { Options } from "./options.js";
import { isApproved } from "./status.js";

export async function examine(context: CommandContext<Options>): Promise<Health[]> {
  const specs = await specsOf(context);
  const drafts = specs.filter(({ text }) => !isApproved(text));
  return [health.pass(`Specs: ${specs.length}. Drafts among them: ${drafts.length}.`)];
}
