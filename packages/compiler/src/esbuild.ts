import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { attempt, decodeText } from "@nerviz/basics";
import { ProjectError } from "@nerviz/basics/problems";
import { type BuildOptions, build, type Message, type Metafile, type OutputFile, type Plugin } from "esbuild";
import type { Inputs } from "./inputs.js";
import { OWN_FOLDER } from "./own-files.js";

const INSTALLED = /[\\/]node_modules[\\/]/;
const UTF16_MARK = /^Unexpected "\\xf[ef]" in JSON/;
const NESTED = Symbol("resolving on behalf of the plugin");

/** Bundles the user's code in memory, and notes each file that went into it. */
export async function bundle(
  options: BuildOptions,
  inputs: Inputs,
): Promise<{ outputFiles: OutputFile[]; metafile: Metafile }> {
  try {
    return await build({
      ...options,
      absWorkingDir: inputs.root,
      bundle: true,
      platform: "node",
      target: "node20",
      // The ES build of a library shakes better, and some UMD builds cannot be bundled at all.
      mainFields: ["module", "main"],
      write: false,
      metafile: true,
      logLevel: "silent",
      plugins: [...underPlugAndPlay, oneCore, watching(inputs)],
    });
  } catch (error) {
    const { errors } = error as { errors?: Message[] };
    if (!errors) throw error;
    const problems = errors.map(({ location, text }) => {
      // esbuild reads package.json and tsconfig.json by itself.
      if (location && UTF16_MARK.test(text)) return `${location.file} is saved as UTF-16. Save it as UTF-8.`;
      const fix = text.startsWith("Could not resolve") ? ". Correct the path, or install the package." : "";
      return `${location ? `${location.file}:${location.line}: ` : ""}${text}${fix}`;
    });
    throw new ProjectError(...new Set(problems));
  }
}

/** The file that an import of the specifier would load. Node offers that only from the importing module. */
export async function resolveImport(specifier: string, from: string): Promise<string | undefined> {
  let file: string | undefined;
  const ask: Plugin = {
    name: "ask",
    setup: (plugin) =>
      plugin.onStart(async () => {
        file =
          (await plugin.resolve(specifier, { kind: "import-statement", resolveDir: from })).path || undefined;
      }),
  };
  await build({
    stdin: { contents: "" },
    bundle: true,
    platform: "node",
    write: false,
    logLevel: "silent",
    plugins: [...underPlugAndPlay, ask],
  });
  return file;
}

/** There, esbuild does not find the packages that the install from git brings along. The CLI has taught Node to. */
const underPlugAndPlay: Plugin[] = process.versions.pnp
  ? [
      {
        name: "own-packages",
        setup: (plugin) =>
          plugin.onResolve({ filter: /^@nerviz\// }, ({ path }) =>
            attempt(() => ({ path: fileURLToPath(import.meta.resolve(path)) })),
          ),
      },
    ]
  : [];

/** Every config and mode gets the compiler's own core, whichever copy its package manager gave it. */
const oneCore: Plugin = {
  name: "one-core",
  setup(plugin) {
    plugin.onResolve({ filter: /^(nerviz|@nerviz\/(core|runtime)(\/.*)?)$/ }, ({ path, kind, pluginData }) =>
      pluginData === NESTED
        ? undefined
        : plugin.resolve(path === "nerviz" ? "@nerviz/core" : path, {
            kind,
            resolveDir: OWN_FOLDER,
            pluginData: NESTED,
          }),
    );
  },
};

function watching(inputs: Inputs): Plugin {
  return {
    name: "watching",
    setup(plugin) {
      plugin.onResolve({ filter: /^[^/]/ }, ({ path, resolveDir, importer, kind, pluginData }) => {
        if (kind === "entry-point" || pluginData === NESTED || isBuiltin(path) || INSTALLED.test(importer))
          return;
        if (path.startsWith(".")) inputs.watchOnFailure(dirname(resolve(resolveDir, path)));
        else if (/^[@\w][^:]*$/.test(path) && inputs.isInProject(importer))
          inputs.watchPackage(path, resolveDir);
        return undefined;
      });
      plugin.onLoad({ filter: /./, namespace: "file" }, ({ path }) => {
        // An installed package changes as a whole, and its package.json stands for it.
        if (INSTALLED.test(path)) return undefined;
        inputs.watch(path);
        return { contents: decodeText(readFileSync(path)), loader: "default" };
      });
    },
  };
}
