import type { Mode } from "@nerviz/core";
import type { Plan } from "@nerviz/core/engine";
import type { Rules } from "../live.js";
import type { reside } from "../reside.js";
import type { serve } from "../serve.js";

export interface BundleExports {
  readonly serve: typeof serve;
  thread(): Promise<{ readonly reside: typeof reside }>;
  /** In the order of the plan's modes. */
  readonly modes: readonly (() => Promise<Mode>)[];
  /** Only in a vendored launcher: the commands that need no compiler. */
  cli?(): Promise<{ main(argv: readonly string[], rules: Rules): Promise<void> }>;
}

export interface Linked extends BundleExports {
  /** The bundle again, with modes that have never run. It shares the modules that this one has evaluated. */
  afresh(): BundleExports;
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
): Linked {
  const defined: Modules = {};
  const link = (evaluated: Map<string, { exports: unknown }>): BundleExports => {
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
    evaluated.delete(`./${entry}`);
    return load(`./${entry}`) as BundleExports;
  };
  const first = new Map();
  return { ...link(first), afresh: () => link(new Map(first)) };
}

export function modeLoader({ modes }: BundleExports, plan: Plan): Rules["loadMode"] {
  return (name) => modes[plan.modes.findIndex((mode) => mode.name === name)]?.() as Promise<Mode>;
}
