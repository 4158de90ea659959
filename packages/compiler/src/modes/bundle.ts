import { realpathSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Metafile } from "esbuild";
import { bundle } from "../esbuild.js";
import type { Inputs } from "../inputs.js";
import { renamed } from "./rename.js";
import { toScript } from "./script.js";

/** A mode with more code than this is read only by the calls that run it. */
const MAX_LIGHT_MODE = 64 * 1024;
/** A module this small costs less in the entry than in a file of its own. */
const MAX_SCRAP = 800;

/** Scripts by file name: the entry with the modes, and a chunk for each dynamic import. */
export interface Bundle {
  readonly entry: string;
  readonly chunks: ReadonlyMap<string, string>;
  /** The files that went into it. One from the cache does not say. */
  readonly files?: readonly string[];
}

/** `cli` is the module of the commands that a vendored launcher answers. */
export async function bundleModes(files: readonly string[], inputs: Inputs, cli?: string): Promise<Bundle> {
  const contents = `export { serve } from "@nerviz/runtime/serve";
    export const thread = () => import("@nerviz/runtime/reside");
    const mode = (exported) => exported.default?.default ?? exported.default;
    export const modes = [${files.map((file) => `() => import(${JSON.stringify(file)}).then(mode)`)}];
    ${cli ? `export const cli = () => import(${JSON.stringify(cli)});` : ""}`;
  // esbuild splits ES modules only, and V8 caches code for scripts only. Hence two steps.
  const { outputFiles, metafile } = await bundle(
    {
      stdin: { contents, resolveDir: inputs.root },
      outdir: join(inputs.root, "bundle"),
      format: "esm",
      splitting: true,
      minify: true,
      legalComments: "none",
      entryNames: "main-[hash]",
      chunkNames: "[hash]",
    },
    inputs,
  );
  const outputs = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
  const main = [...outputs.keys()].find((name) => name.startsWith("main-")) ?? "";
  const { modules, nameOf } = renamed(main, outputs);
  const always = new Set(
    entryGroup(
      main,
      files.map((file) => realpathSync(file)),
      metafile,
      inputs.root,
    ).map(nameOf),
  );
  const names = [...modules.keys()];
  const isInEntry = (name: string): boolean =>
    always.has(name) || (modules.get(name) ?? "").length <= MAX_SCRAP;
  const groups = [names.filter(isInEntry), ...names.filter((name) => !isInEntry(name)).map((name) => [name])];
  const chunks = await Promise.all(
    groups.map(async (group) => [group[0] ?? "", await toScript(group, modules)] as const),
  );
  return {
    entry: nameOf(main),
    chunks: new Map(chunks),
    files: Object.keys(metafile.inputs).map((name) => resolve(inputs.root, name)),
  };
}

/** Core and the light modes. One file is read faster than ten, even if a call evaluates only a part of it. */
function entryGroup(entry: string, modeFiles: readonly string[], metafile: Metafile, root: string): string[] {
  const outputs = new Map(Object.entries(metafile.outputs).map(([path, output]) => [basename(path), output]));
  const withImports = (name: string): string[] => [
    name,
    ...(outputs.get(name)?.imports ?? [])
      .filter(({ kind, external }) => kind === "import-statement" && !external)
      .flatMap(({ path }) => withImports(basename(path))),
  ];
  const core = new Set(withImports(entry));
  const lightModes = [...outputs]
    .filter(([, { entryPoint }]) => entryPoint && modeFiles.includes(resolve(root, entryPoint)))
    .map(([name]) => [...new Set(withImports(name))].filter((each) => !core.has(each)))
    .filter(
      (names) => names.reduce((sum, name) => sum + (outputs.get(name)?.bytes ?? 0), 0) <= MAX_LIGHT_MODE,
    );
  return [...new Set([...core, ...lightModes.flat()])];
}
