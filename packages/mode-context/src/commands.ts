import type { CommandContext, Report } from "@nerviz/core";
import { handoutFor } from "./handout.js";
import type { Options } from "./options.js";
import { recipient, recipientNames } from "./recipients.js";

export function preview(context: CommandContext<Options>): Report {
  const [agent, ...others] = context.operands;
  if (agent === undefined || others.length > 0)
    return context.wrongUsage("Name one agent: nerviz context <agent>");
  const { text, cut, problems } = handoutFor(recipient(agent, context), context);
  const warnings = problems.map((problem) => `${problem.text} ${problem.fix}`);
  const nothing = `\`${agent}\` is handed nothing. modes.context.inject names ${recipientNames(context.options).join(", ") || "nobody"}.`;
  const json = { version: 1, agent, text, cut, warnings };
  return { text: [text || nothing, ...warnings.map((warning) => `warning: ${warning}`)].join("\n\n"), json };
}
