import { createRequire, SourceMap } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { runInThisContext } from "node:vm";
import { messageOf } from "@nerviz/basics";
import { ProjectError } from "@nerviz/basics/problems";
import { bundle } from "../esbuild.js";
import type { Inputs } from "../inputs.js";

const SCRIPT_NAME = "nerviz-config-bundle";

/** Runs a TypeScript or JavaScript config. Bundling it first is what tells which files it imports. */
export async function evaluateConfig(file: string, inputs: Inputs): Promise<unknown> {
  const {
    outputFiles: [map, code],
  } = await bundle(
    {
      entryPoints: [file],
      outfile: join(inputs.root, "config.cjs"),
      format: "cjs",
      sourcemap: "external",
      define: {
        "import.meta.url": JSON.stringify(pathToFileURL(file).href),
        "import.meta.dirname": JSON.stringify(dirname(file)),
        "import.meta.filename": JSON.stringify(file),
      },
    },
    inputs,
  );
  const module: { exports: { __esModule?: true; default?: unknown } } = { exports: {} };
  try {
    const wrapped = `(function (module, exports, require, __filename, __dirname) {\n${code?.text}\n})`;
    const run = runInThisContext(wrapped, { filename: SCRIPT_NAME, lineOffset: -1 });
    run(module, module.exports, createRequire(file), file, dirname(file));
  } catch (error) {
    throw new ProjectError(`${placeOf(error, map?.text) ?? inputs.nameOf(file)}: ${messageOf(error)}`);
  }
  const config = module.exports.__esModule ? module.exports.default : module.exports;
  if (config === undefined || config instanceof Promise) {
    throw new ProjectError(
      `${inputs.nameOf(file)} exports no config. End it with: export default defineConfig({ ... });`,
    );
  }
  return config;
}

function placeOf(error: unknown, map: string | undefined): string | undefined {
  const [, line, column] =
    new RegExp(`${SCRIPT_NAME}:(\\d+):(\\d+)`).exec((error as Error)?.stack ?? "") ?? [];
  if (!line || !map) return undefined;
  const entry = new SourceMap(JSON.parse(map)).findEntry(Number(line) - 1, Number(column) - 1);
  return "originalSource" in entry
    ? `${decodeURI(entry.originalSource)}:${entry.originalLine + 1}`
    : undefined;
}
