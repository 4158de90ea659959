// From esbuild's ES modules to the script of a chunk.
import { transform } from "esbuild";

/** How esbuild ends a minified module. */
const EXPORTS = /\bexport\{([^{}]*)\};\s*$/;
const OWN_IMPORT = /\bimport\(("\.\/[\w-]+\.chunk")\)/g;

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

/** Exports and imports among our own modules skip esbuild's helpers, which copy every export twice at each start. */
async function toCommonJs(module: string): Promise<string> {
  const body = module
    .replace(OWN_IMPORT, "Promise.resolve($1).then(__nervizRequire)")
    .replace(EXPORTS, asGetters);
  const { code } = await transform(body, {
    format: "cjs",
    minify: true,
    legalComments: "none",
    define: { __nervizModule: "module", __nervizRequire: "require" },
    // A native import() throws inside a vm.Script.
    supported: { "dynamic-import": false },
    logLevel: "silent",
    banner: '"use strict";',
  });
  return code;
}

function asGetters(_: string, list: string): string {
  const getters = list
    .split(",")
    .filter(Boolean)
    .map((pair) => {
      const [local, exported = local] = pair.split(/ as ?/);
      return `get ${exported}(){return ${local}}`;
    });
  return `;__nervizModule.exports={__proto__:null,${getters}}`;
}
