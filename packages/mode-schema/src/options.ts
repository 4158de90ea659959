import type { OptionsSchema } from "@nerviz/core";

/** What every skill and agent of one class must have. */
export interface ClassRules {
  /** Headings. A longer one that starts with the same words will do. */
  readonly sections: readonly string[];
  /** Values for `model`. Left out, any. */
  readonly models?: readonly string[];
  /** The most characters that its file may have. */
  readonly maxChars?: number;
}

export interface Options {
  /** Every skill, command and agent must be in a class. */
  readonly requireClass: boolean;
  readonly classes: Readonly<Record<string, ClassRules>>;
  /** More folders that hold what `.claude/` does, or plugins. */
  readonly roots: readonly string[];
  /** `name@marketplace`, or a name from any marketplace. */
  readonly blockedPlugins: readonly string[];
  /** Rule files that are written ahead of the code, so that their `paths` need match nothing yet. */
  readonly aheadOfCode: readonly string[];
  /** Files that are not judged, such as fixtures. */
  readonly ignore: readonly string[];
}

export const optionsSchema: OptionsSchema<Options> = (z, { globs }) => {
  const word = z.string().trim().min(1);
  const words = z.array(word);
  const folder = word
    .overwrite((path) => path.replaceAll("\\", "/").replace(/^(\.\/)+(?=.)|\/+(\*\*)?$/g, ""))
    .refine(
      (path) => !/^(\/|~|\w:)|(^|\/)\.\.(\/|$)|\*/.test(path),
      "must be a folder inside the project, from its root, and no glob.",
    );
  return z.object({
    requireClass: z.boolean().default(false),
    classes: z
      .record(
        z.string(),
        z.object({
          sections: words.default([]),
          models: words.min(1).optional(),
          maxChars: z.int().positive().optional(),
        }),
      )
      .default({}),
    roots: z.array(folder).default([]),
    blockedPlugins: words.default([]),
    aheadOfCode: globs.default([]),
    ignore: globs.default([]),
  });
};
