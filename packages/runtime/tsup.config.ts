import type { Options } from "tsup";
import { library } from "../../tsup.base.js";

/** The scripts that the compiler copies into a project. They run with nothing installed. */
function script(name: string, options: Options): Options {
  return {
    entry: { [name]: `src/hook/${name}.ts` },
    format: "cjs",
    target: "node20",
    noExternal: [/^@nerviz\//],
    removeNodeProtocol: false,
    ...options,
  };
}

export default [
  library({
    entry: [
      "src/index.ts",
      "src/serve.ts",
      "src/reside.ts",
      "src/past.ts",
      "src/personal.ts",
      "src/cache.ts",
    ],
    clean: ["!*.cjs"],
  }),
  script("launcher", {}),
  script("resident", {}),
  script("vendored", { minify: true }),
  script("loader", {
    minify: true,
    esbuildOptions: (options) =>
      Object.assign(options, { logOverride: { "commonjs-variable-in-esm": "silent" } }),
  }),
];
