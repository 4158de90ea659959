import type { Context, OptionsSchema, Rule } from "@nerviz/core";
import { commandProblem } from "@nerviz/shell/calls";

/** In `when` it captures a part of the path, for `also`. */
export const CAPTURE: RegExp = /\{(\w+)\}/g;

export type Moment = "stop" | "commit" | "push";

export interface Together extends Rule {
  readonly when: readonly string[];
  /** A file that matches one of these must change too. */
  readonly also: readonly string[];
  readonly on: readonly Moment[];
  /** Only a new file sets the rule off. */
  readonly added?: boolean;
}

export interface Before extends Rule {
  /** Commands, such as `git push`. They are matched on parsed arguments, never on text. */
  readonly command: readonly string[];
  /** The program that must pass, and its arguments. */
  readonly run: readonly string[];
}

export interface CommitMessage extends Rule {
  /** Regular expressions. The subject or the whole message must match one. */
  readonly pattern: readonly string[];
}

export interface Options {
  readonly together: readonly Together[];
  readonly before: readonly Before[];
  readonly commitMessage?: CommitMessage;
}

export type RequireContext = Context<Options>;

export const optionsSchema: OptionsSchema<Options> = (z, { globs, expressions, rule }) => {
  const filled = (list: readonly unknown[]): boolean => list.length > 0;
  const some = globs.refine(filled, "must not be empty.");
  const together = rule("together", {
    when: some,
    also: some,
    on: z
      .array(z.enum(["stop", "commit", "push"]))
      .min(1)
      .default(["stop"]),
    added: z.boolean().optional(),
  }).check(({ value, issues }) => {
    const lacks = (name: string): boolean =>
      value.when.some((glob) => !glob.startsWith("!") && !glob.includes(name));
    const stray = value.also.flatMap((glob) => glob.match(CAPTURE) ?? []).find(lacks);
    if (stray)
      issues.push({
        code: "custom",
        input: value,
        message: `has ${stray} in \`also\`, so each glob of its \`when\` must capture it.`,
      });
  });
  const command = z
    .string()
    .trim()
    .min(1)
    .check(({ value, issues }) => {
      const message = commandProblem(value);
      if (message) issues.push({ code: "custom", input: value, message });
    });
  const before = rule("before", {
    command: z.array(command).min(1),
    run: z
      .array(z.string())
      .refine(([program]) => program?.trim(), "must name a program.")
      .refine(
        ([program = ""]) => !/^[\w./-]+\s/.test(program),
        'is run with no shell. Give each word a string of its own: ["npm", "test"].',
      ),
  });
  return z.object({
    together: z.array(together).default([]),
    before: z.array(before).default([]),
    commitMessage: rule("message", { pattern: expressions.refine(filled, "must not be empty.") }).optional(),
  });
};
