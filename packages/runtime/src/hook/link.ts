import type { Mode } from "@nerviz/core";
import type { Plan } from "@nerviz/core/engine";
import type { Rules } from "../live.js";
import type { serve } from "../serve.js";

export interface BundleExports {
  readonly serve: typeof serve;
  /** In the order of the plan's modes. */
  readonly modes: readonly (() => Promise<Mode>)[];
  /** Only in a vendored launcher: the commands that need no compiler. */
  cli?(): Promise<{ main(argv: readonly string[], rules: Rules): Promise<void> }>;
}

/** What a chunk's script evaluates to: CommonJS modules by id, one of them named as the chunk is. */
export type Modules = Record<
  string,
  (module: object, exports: unknown, require: (id: string) => unknown) => void
>;

/** A `require` for the bundle's modules, each read and evaluated when it is first needed. */
export function linkChunks(
  entry: string,
  evaluateChunk: (name: string) => Modules,
  requireBuiltIn: (id: string) => unknown,
): BundleExports {
  const defined: Modules = {};
  const evaluated = new Map<string, { exports: unknown }>();
  const load = (id: string): unknown => {
    const known = evaluated.get(id);
    if (known) return known.exports;
    const isOwn = id.startsWith("./");
    if (isOwn && !defined[id]) Object.assign(defined, evaluateChunk(id.slice(2)));
    const module = { exports: isOwn ? {} : requireBuiltIn(id) };
    evaluated.set(id, module);
    defined[id]?.(module, module.exports, load);
    return module.exports;
  };
  return load(`./${entry}`) as BundleExports;
}

export function modeLoader({ modes }: BundleExports, plan: Plan): Rules["loadMode"] {
  return (name) => modes[plan.modes.findIndex((mode) => mode.name === name)]?.() as Promise<Mode>;
}
