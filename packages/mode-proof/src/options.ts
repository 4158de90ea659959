import type { Context, OptionsSchema } from "@nerviz/core";

/** What a closing answer must show. */
export interface Profile {
  /** Headings that it must have. */
  readonly sections: readonly string[];
  /** Headings under which it may quote only what was printed. */
  readonly output: readonly string[];
}

export interface Options extends Profile {
  /** Each code file that was written must have been run since. */
  readonly execution: boolean;
  /** Code runs only once the agent has said what it expects. */
  readonly prediction: boolean;
  /** A Markdown file whose open checkboxes hold a turn that did work. */
  readonly todo?: { readonly file: string };
  /** By skill, a profile that replaces `sections` and `output` in that skill's turn. */
  readonly profiles: Readonly<Record<string, Profile>>;
  /** The file that defines the rules, and the regular expression of a rule's id. */
  readonly cite?: { readonly file: string; readonly pattern: string; readonly atLeast: number };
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
  const profile = { sections: z.array(text).default([]), output: z.array(text).default([]) };
  return z.object({
    execution: z.boolean().default(true),
    prediction: z.boolean().default(false),
    todo: z.object({ file: text.default("TODO.md") }).optional(),
    ...profile,
    profiles: z.record(z.string(), z.object(profile)).default({}),
    cite: z
      .object({ file: text, pattern: pattern.default("R\\d+"), atLeast: z.int().min(0).default(0) })
      .optional(),
    ignore: globs.default([]),
  });
};

export function asksOfAnswer({ sections, output, profiles, cite }: Options): boolean {
  return sections.length + output.length + Object.keys(profiles).length > 0 || cite !== undefined;
}

function isIdPattern(source: string): boolean {
  try {
    return !new RegExp(source).test("");
  } catch {
    return false;
  }
}
