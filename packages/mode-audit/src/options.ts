import type { OptionsSchema, TokenUsage } from "@nerviz/core";

/** In USD for a million tokens of each kind. */
export type Price = TokenUsage;

export interface Options {
  /** Where the ledger and the reports go, from the project root. */
  readonly dir: string;
  /** Classes, skills and agents that open no run. */
  readonly skip: readonly string[];
  /** By model id. They override the built-in list prices. */
  readonly prices: Readonly<Record<string, Price>>;
}

export const optionsSchema: OptionsSchema<Options> = (z, { actors }) => {
  const usd = z.number().min(0);
  const price = z.object({ input: usd, output: usd, cacheRead: usd, cacheWrite5m: usd, cacheWrite1h: usd });
  return z.object({
    dir: z.string().trim().min(1).default(".nerviz/audit"),
    skip: actors.default([]),
    prices: z.record(z.string(), price).default({}),
  });
};
