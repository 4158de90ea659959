import type { OptionsSchema } from "@nerviz/core";

export interface Injection {
  /** Class, skill or agent names. */
  readonly to: readonly string[];
  /** From the project root. */
  readonly file: string;
  /** Headings. Left out, the whole file. */
  readonly sections: readonly string[];
  /** Stands before the text. Left out, a line that names the file. */
  readonly header?: string;
}

export interface Options {
  readonly inject: readonly Injection[];
  /** The most that one agent is handed. */
  readonly maxChars: number;
}

export const optionsSchema: OptionsSchema<Options> = (z, { actors }) => {
  const text = z.string().trim().min(1);
  const injection = z.object({
    to: actors,
    file: text,
    sections: z.array(text).default([]),
    header: z.string().optional(),
  });
  return z.object({
    inject: z.array(injection).default([]),
    maxChars: z
      .int()
      .positive()
      .refine((chars) => chars <= 10_000, "must be at most 10000: the client swaps a longer text for a path.")
      .default(9000),
  });
};
