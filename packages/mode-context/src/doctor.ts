import type { CommandContext, Health } from "@nerviz/core";
import { handoutFor } from "./handout.js";
import type { Options } from "./options.js";
import { recipient, recipientNames } from "./recipients.js";

export function examine(context: CommandContext<Options>): Health[] {
  const names = recipientNames(context.options);
  if (names.length === 0)
    return [
      { status: "warn", text: "No agent is handed anything.", fix: "Add an entry to modes.context.inject." },
    ];
  return names.flatMap((name): Health[] => {
    const { text, cut, problems } = handoutFor(recipient(name, context), context);
    const tooLong = cut.map((file) => ({
      text: `${file} is cut to fit ${context.options.maxChars} characters.`,
      fix: "Shorten it, or name fewer `sections`.",
    }));
    const faults = [...problems, ...tooLong];
    if (faults.length === 0)
      return [{ status: "pass", text: `\`${name}\` is handed ${text.length} characters.` }];
    return faults.map((fault) => ({
      status: "warn",
      text: `For \`${name}\`, ${fault.text}`,
      fix: fault.fix,
    }));
  });
}
