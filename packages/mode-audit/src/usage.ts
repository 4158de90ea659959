import type { TokenUsage, TranscriptEntry } from "@nerviz/core";

export const TOKEN_KINDS = ["input", "output", "cacheRead", "cacheWrite5m", "cacheWrite1h"] as const;

/** Past this, a prompt costs more with some models. */
const LONG_PROMPT_TOKENS = 100_000;

export type ModelUsage = {
  readonly model: string;
  /** What may change the price, with spaces between: `fast`, `us`, `long`. */
  readonly terms?: string;
  webSearches?: number;
} & { -readonly [Kind in keyof TokenUsage]: number };

/** One item for each model and its terms. */
export type Usage = ModelUsage[];

export function usageIn({
  model,
  usage,
  terms = [],
  webSearches,
}: TranscriptEntry & { kind: "message" }): ModelUsage {
  const isLong = sizeOf(usage) - usage.output > LONG_PROMPT_TOKENS;
  return {
    model,
    ...usage,
    terms: [...terms, ...(isLong ? ["long"] : [])].join(" ") || undefined,
    webSearches,
  };
}

/** A `sign` of -1 takes back what an earlier row of the same reply added. */
export function addUsage(total: Usage, more: ModelUsage, sign: 1 | -1 = 1): void {
  let own = total.find(({ model, terms }) => model === more.model && terms === more.terms);
  if (!own) {
    own = {
      model: more.model,
      terms: more.terms,
      input: 0,
      output: 0,
      cacheRead: 0,
      cacheWrite5m: 0,
      cacheWrite1h: 0,
    };
    total.push(own);
  }
  for (const kind of TOKEN_KINDS) own[kind] += sign * more[kind];
  if (more.webSearches) own.webSearches = (own.webSearches ?? 0) + sign * more.webSearches;
  if (sizeOf(own) === 0 && !own.webSearches) total.splice(total.indexOf(own), 1);
}

export function sumOf(usages: readonly Usage[]): Usage {
  const total: Usage = [];
  for (const usage of usages) for (const each of usage) addUsage(total, each);
  return total;
}

export function sizeOf({ input, output, cacheRead, cacheWrite5m, cacheWrite1h }: TokenUsage): number {
  return input + output + cacheRead + cacheWrite5m + cacheWrite1h;
}
