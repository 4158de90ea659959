import { type Context, matchesGlobs, type OptionsSchema } from "@nerviz/core";

export interface Options {
  /** The specs. Each has a `status` in its frontmatter, and its designs beside it. */
  readonly files: readonly string[];
  /** The regular expression of a spec's id, which stands in its path. */
  readonly id: string;
  /** The same for a requirement, which starts a line of the spec. */
  readonly requirement: string;
  /** Headings that an approved spec has filled. */
  readonly sections: readonly string[];
  /** The heading under which an approved spec has nothing left. */
  readonly questions: string;
  /** The classes, skills or agents that work from a spec. */
  readonly builders: readonly string[];
}

export type SpecContext = Context<Options>;

export const optionsSchema: OptionsSchema<Options> = (z, { globs, actors, expressions }) => {
  const text = z.string().trim().min(1);
  const expression = text.refine(
    (source) => expressions.safeParse([source]).success,
    "must be a regular expression.",
  );
  return z.object({
    files: globs.default(["docs/use-cases/UC-*/UC-*-spec.md"]),
    id: expression.default("UC-\\d+"),
    requirement: expression.default("[RF]\\d+"),
    sections: z.array(text).default(["Goal", "Flow", "Rules", "Failures", "Checklist"]),
    questions: text.default("Open questions"),
    builders: actors.default([]),
  });
};

export function isSpec(path: string, { files }: Options): boolean {
  return matchesGlobs(path, files);
}

/** The first one that the text names. */
export function idIn(text: string, { id }: Options): string | undefined {
  return new RegExp(`(?<![a-z0-9])(?:${id})`, "i").exec(text)?.[0].toUpperCase();
}
