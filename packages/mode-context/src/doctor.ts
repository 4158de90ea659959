import { type CommandContext, type Health, health } from "@nerviz/core";
import { handoutFor, handoutOf } from "./handout.js";
import type { Options } from "./options.js";
import { recipient, recipientNames } from "./recipients.js";
import { ruleFilesOf } from "./rule-files.js";

export async function examine(context: CommandContext<Options>): Promise<Health[]> {
  const lines = [...atStarts(context), ...(await atTouches(context))];
  return lines.length > 0
    ? lines
    : [health.warn("No agent is handed anything.", "Add an entry to modes.context.inject.")];
}

async function atTouches(context: CommandContext<Options>): Promise<Health[]> {
  const pages = context.options.inject.filter(({ paths }) => paths);
  const count = pages.length + (context.options.ruleFiles ? await ruleFilesOf(context) : []).length;
  return [
    ...(count > 0 ? [health.pass(`Pages that arrive with a file: ${count}.`)] : []),
    ...handoutOf(pages, context).problems.map(({ text, fix }) => health.warn(text, fix)),
  ];
}

function atStarts(context: CommandContext<Options>): Health[] {
  return recipientNames(context.options).flatMap((name): Health[] => {
    const { text, cut, problems } = handoutFor(recipient(name, context), context);
    const tooLong = cut.map((file) => ({
      text: `${file} is cut to fit ${context.options.maxChars} characters.`,
      fix: "Shorten it, or name fewer `sections`.",
    }));
    const faults = [...problems, ...tooLong];
    if (faults.length === 0) return [health.pass(`\`${name}\` is handed ${text.length} characters.`)];
    return faults.map((fault) => health.warn(`For \`${name}\`, ${fault.text}`, fault.fix));
  });
}
