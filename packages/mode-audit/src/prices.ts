import { among, lookUp } from "@nerviz/basics";
import type { Options, Price } from "./options.js";
import { TOKEN_KINDS, type Usage } from "./usage.js";

/** When the table was last checked. The package's README names the sources. */
export const PRICES_DATE = "2026-12-25";

/** Input, output and a cache read. A cache write costs 1.25 times the input for five minutes, and twice for an hour. */
const LIST_PRICES: readonly (readonly [models: string, input: number, output: number, cacheRead: number])[] =
  [
    ["fable-5-2", 8, 40, 0.2],
    ["fable-5-1 mythos-5-1", 10, 50, 0.25],
    ["fable-5 mythos-5", 10, 50, 1],
    ["opus-5-6 opus-5-5", 4, 20, 0.2],
    ["opus-5 opus-4-8 opus-4-7 opus-4-6 opus-4-5", 5, 25, 0.5],
    ["opus-4-1 opus-4", 15, 75, 1.5],
    ["sonnet-5-6 sonnet-5-5", 2, 10, 0.1],
    ["sonnet-5", 2, 10, 0.2],
    ["sonnet-4-6 sonnet-4-5 sonnet-4", 3, 15, 0.3],
    ["haiku-5-5", 0.1, 0.5, 0.01],
    ["haiku-4-5", 1, 5, 0.1],
    ["3-5-haiku", 0.8, 4, 0.08],
  ];

/** Other makers' models, at the price of a short context. A cache write is priced as input. */
const OTHER_PRICES: typeof LIST_PRICES = [
  ["gpt-6-astra", 10, 50, 1],
  ["gpt-6.1-sol", 2, 10, 0.1],
  ["gpt-6.1-terra", 1, 5, 0.05],
  ["gpt-6-luna", 0.1, 0.5, 0.01],
  ["gpt-5.6-sol", 4, 20, 0.4],
  ["gpt-5.5", 5, 30, 0.5],
  ["gpt-5", 1.25, 10, 0.125],
  ["gpt-5-mini", 0.25, 2, 0.025],
  ["gemini-3-pro-preview", 2, 12, 0.2],
  ["gemini-3-flash-preview", 0.5, 3, 0.05],
  ["gemini-2.5-pro", 1.25, 10, 0.125],
  ["gemini-2.5-flash", 0.3, 2.5, 0.03],
];

/** By a request's terms: what they multiply a model's prices by. Nothing where that is not known. */
const FACTORS: Readonly<Record<string, (model: string) => number | undefined>> = {
  us: () => 1.1,
  long: (model) => (model === "haiku-5-5" ? 5 : 1),
  fast(model) {
    if (among("opus-4-7 opus-4-6", model)) return 6;
    return among("fable-5-2 opus-5-6 opus-5-5 opus-5 opus-4-8", model) ? 2 : undefined;
  },
};
const WEB_SEARCH_USD = 0.01;

/** What Bedrock, Vertex and dated snapshots put around a model's id. */
const TRIMMINGS = /^([\w-]+\.)?anthropic\.|([-@]\d{8})?(-v\d+(:\d+)?)?(\[1m\])?$/g;

/** Some hosts write the version of a Claude model with a dot. */
function plainId(id: string): string {
  return id.replace(TRIMMINGS, "").replace(/^(claude-.*\d)\./, "$1-");
}

function factorOf(id: string, terms: string): number {
  const model = plainId(id).replace(/^claude-/, "");
  return terms
    .split(" ")
    .reduce((factor, term) => factor * (lookUp(FACTORS, term)?.(model) ?? Number.NaN), 1);
}

export class Prices {
  private readonly known = new Map<string, Price | undefined>();

  constructor(overrides: Options["prices"]) {
    for (const [models, input, output, cacheRead] of LIST_PRICES) {
      const price = { input, output, cacheRead, cacheWrite5m: 1.25 * input, cacheWrite1h: 2 * input };
      for (const model of models.split(" ")) this.known.set(`claude-${model}`, price);
    }
    for (const [model, input, output, cacheRead] of OTHER_PRICES)
      this.known.set(model, { input, output, cacheRead, cacheWrite5m: input, cacheWrite1h: input });
    for (const [model, price] of Object.entries(overrides)) this.known.set(model, price);
  }

  /** In USD. `null` if a model has no price: a part of the sum would pass for all of it. */
  costOf(usage: Usage): number | null {
    let millionths = 0;
    for (const each of usage) {
      const price = this.priceOf(each.model);
      const factor = each.terms ? factorOf(each.model, each.terms) : 1;
      if (!price || Number.isNaN(factor)) return null;
      for (const kind of TOKEN_KINDS) millionths += each[kind] * price[kind] * factor;
      millionths += (each.webSearches ?? 0) * WEB_SEARCH_USD * 1e6;
    }
    return Math.round(millionths * 1000) / 1e9;
  }

  private priceOf(model: string): Price | undefined {
    if (!this.known.has(model)) this.known.set(model, this.known.get(plainId(model)));
    return this.known.get(model);
  }
}
