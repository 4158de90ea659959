import type { Context, OptionsSchema } from "@nerviz/core";

export interface Options {
  /** Each code file that was written must have been run since. */
  readonly execution: boolean;
  /** Code runs only once the agent has said what it expects. */
  readonly prediction: boolean;
  /** A Markdown file whose open checkboxes hold a turn that did work. */
  readonly todo?: { readonly file: string };
  /** Headings that the closing answer must have. */
  readonly sections: readonly string[];
  /** The file that defines the rules, and the regular expression of a rule's id. */
  readonly cite?: { readonly file: string; readonly pattern: string };
  /** Files that do not count as code. */
  readonly ignore: readonly string[];
}

export type ProofContext = Context<Options>;

export const optionsSchema: OptionsSchema<Options> = (z, { globs }) => {
  const text = z.string().trim().min(1);
  const pattern = text.refine(
    isIdPattern,
    "must be a regular expression that matches no empty text, such as R\\d+.",
  );
  return z.object({
    execution: z.boolean().default(true),
    prediction: z.boolean().default(false),
    todo: z.object({ file: text.default("TODO.md") }).optional(),
    sections: z.array(text).default([]),
    cite: z.object({ file: text, pattern: pattern.default("R\\d+") }).optional(),
    ignore: globs.default([]),
  });
};

function isIdPattern(source: string): boolean {
  try {
    return !new RegExp(source).test("");
  } catch {
    return false;
  }
}
