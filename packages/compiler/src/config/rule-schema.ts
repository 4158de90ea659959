// What every mode's rules have in common.
import { digestOf } from "@nerviz/basics";
import type { Rule, Schemas } from "@nerviz/core";
import { z } from "zod";

const MAX_SLUG = 24;

const examples = z.array(z.string().min(1)).default([]);
const SHARED_KEYS = {
  id: z
    .string()
    .regex(/^[\w.-]+$/, "must be one word of letters, digits and dashes, such as no-yarn.")
    .optional(),
  verdict: z.enum(["block", "ask", "warn"]).default("block"),
  reason: z.string().optional(),
  examples: z.strictObject({ refuses: examples, passes: examples }).optional(),
};

export const rule: Schemas["rule"] = (kind, shape) =>
  z.strictObject({ ...SHARED_KEYS, ...shape }).transform((parsed) => {
    const given = parsed as Partial<Rule>;
    return { ...given, id: given.id ?? idFor(kind, given) };
  }) as never;

/** What a rule covers. A new verdict, reason or example leaves it the same rule. */
export function contentOf(given: object): string {
  return JSON.stringify(
    Object.entries(given).filter(([key, value]) => !(key in SHARED_KEYS) && value !== undefined),
  );
}

/** Its first words make it readable, and its digest makes it unique. */
function idFor(kind: string, given: object): string {
  const texts = JSON.parse(contentOf(given)).flatMap(([, value]: [string, unknown]) => value);
  const words =
    texts
      .map((text: unknown) =>
        typeof text === "string"
          ? text
              .toLowerCase()
              .replace(/\\[a-z]/g, " ")
              .match(/[a-z0-9]+/g)
          : null,
      )
      .find(Boolean) ?? [];
  const slug = words.join("-").slice(0, MAX_SLUG).replace(/-$/, "");
  return [kind, slug, digestOf(contentOf(given)).slice(-4)].filter(Boolean).join("-");
}

export const expressions = z.array(
  z.string().check(({ value, issues }) => {
    const message = expressionProblem(value);
    if (message) issues.push({ code: "custom", input: value, message });
  }),
);

function expressionProblem(source: string): string | undefined {
  try {
    // "\b" in a JavaScript or JSON string is a backspace, and the rule would never fire.
    if (source.includes("\b")) return "holds a backspace. Double the backslash: \\\\b";
    return new RegExp(source).source === "(?:)" ? "must not be empty." : undefined;
  } catch (error) {
    return `is not a regular expression: ${(error as Error).message.split(": ").at(-1)}.`;
  }
}
