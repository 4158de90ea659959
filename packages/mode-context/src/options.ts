import type { Actor, OptionsSchema } from "@nerviz/core";

export interface Injection {
  /** Class, skill or agent names. */
  readonly to?: readonly string[];
  /** Globs. It is handed over at an actor's first touch of such a file, and not at its start. */
  readonly paths?: readonly string[];
  /** From the project root. */
  readonly file: string;
  /** Headings. Left out, the whole file. */
  readonly sections: readonly string[];
  /** Stands before the text. Left out, a line that names the file. */
  readonly header?: string;
}

export interface Options {
  readonly inject: readonly Injection[];
  /** Hands over each rule file whose frontmatter names paths. */
  readonly ruleFiles: boolean;
  /** The most that one agent is handed at a time. */
  readonly maxChars: number;
}

/** Those that an actor is handed as it starts. */
export function atStartOf(actor: Pick<Actor, "is">, { inject }: Options): Injection[] {
  return inject.filter(({ to = [], paths }) => !paths && actor.is(to));
}

export const optionsSchema: OptionsSchema<Options> = (z, { actors, globs }) => {
  const text = z.string().trim().min(1);
  const injection = z
    .object({
      to: actors.optional(),
      paths: globs.optional(),
      file: text,
      sections: z.array(text).default([]),
      header: z.string().optional(),
    })
    .refine(({ to, paths }) => to || paths, "must have a `to` or `paths`.");
  return z.object({
    inject: z.array(injection).default([]),
    ruleFiles: z.boolean().default(true),
    maxChars: z
      .int()
      .positive()
      .refine((chars) => chars <= 10_000, "must be at most 10000: the client swaps a longer text for a path.")
      .default(9000),
  });
};
