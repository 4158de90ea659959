// From esbuild's ES modules to the script of a chunk.
import { transform } from "esbuild";

export async function toScript(
  names: readonly string[],
  modules: ReadonlyMap<string, string>,
): Promise<string> {
  // No parentheses around a module: V8 would compile it at once, also for a call that never evaluates it.
  const entries = names.map(
    async (name) =>
      `"./${name}":function(module,exports,require){${await toCommonJs(modules.get(name) ?? "")}}`,
  );
  return `({${(await Promise.all(entries)).join(",\n")}})`;
}

async function toCommonJs(module: string): Promise<string> {
  const { code } = await transform(module, {
    format: "cjs",
    minify: true,
    legalComments: "none",
    // A native import() throws inside a vm.Script.
    supported: { "dynamic-import": false },
    logLevel: "silent",
    banner: '"use strict";',
  });
  return code;
}
