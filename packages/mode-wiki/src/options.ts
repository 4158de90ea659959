import type { Context, OptionsSchema } from "@nerviz/core";

export interface Options {
  /** The folder of the sources, and of their manifest. */
  readonly raw: string;
  /** The folder of the pages. */
  readonly pages: string;
  /** The file of the rules. */
  readonly rules: string;
  /** The classes, skills or agents whose stop is held on warnings too. */
  readonly complete: readonly string[];
}

export type WikiContext = Context<Options>;

export const optionsSchema: OptionsSchema<Options> = (z, { actors }) => {
  const path = z
    .string()
    .trim()
    .overwrite((text) => text.replaceAll("\\", "/").replace(/^\.\/|\/+$/g, ""))
    .refine(
      (text) => !/^(\.?$|\/|~|\w:)|(^|\/)\.\.(\/|$)|\*/.test(text),
      "must be a path inside the project, from its root, and no glob.",
    );
  return z.object({
    raw: path.default("raw"),
    pages: path.default("wiki"),
    rules: path.default("RULES.md"),
    complete: actors.default([]),
  });
};

export function manifestOf({ raw }: Options): string {
  return `${raw}/manifest.jsonl`;
}

export function isAppendOnly(path: string, options: Options): boolean {
  return path === manifestOf(options) || path === `${options.pages}/log.md`;
}

export function isSource(path: string, options: Options): boolean {
  return path.startsWith(`${options.raw}/`) && path !== manifestOf(options) && !/\/\.[^/]*$/.test(path);
}

export function isInCorpus(path: string, { raw, pages, rules }: Options): boolean {
  return path === rules || [raw, pages].some((folder) => `${path}/`.startsWith(`${folder}/`));
}
