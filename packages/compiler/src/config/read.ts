import { basename, extname, join } from "node:path";
import { readText } from "@nerviz/basics";
import { ProjectError, parseJsonTree } from "@nerviz/basics/problems";
import type { Loader, PublicExplorer } from "cosmiconfig";
import { Explorer } from "cosmiconfig/dist/Explorer.js";
import { getNodeValue } from "jsonc-parser";
import type { Inputs } from "../inputs.js";
import { type Data, isData } from "../json.js";
import { parseYaml } from "../yaml.js";
import { evaluateConfig } from "./evaluate.js";
import { CONFIG_NAMES, holdsConfig, SCRIPT_EXTENSIONS } from "./find.js";
import { linesInLiteral } from "./literal.js";
import { notePlaces } from "./places.js";

const GARBLED = "\uFFFD";

/** One config file, as it was written. */
export interface Layer {
  readonly file: string;
  readonly data: Data;
}

/** The first of the names that the project has. A second one would be ignored, so it is reported. */
export async function searchLayer(
  names: readonly string[],
  inputs: Inputs,
  warnings: string[],
): Promise<Layer | undefined> {
  const present = names.filter(
    (name) => inputs.watch(join(inputs.root, name)) && holdsConfig(inputs.root, name),
  );
  if (present.length === 0) return undefined;
  const found = await explorer(inputs, present).search(inputs.root);
  // cosmiconfig passes over a file that it may not read.
  if (!found || basename(found.filepath) !== present[0])
    throw new ProjectError(
      `${present[0]} cannot be read as a config. Check its content and its permissions.`,
    );
  if (found.isEmpty && names === CONFIG_NAMES) {
    throw new ProjectError(`${present[0]} is empty. Restore it, or delete it and run \`npx nerviz init\`.`);
  }
  const layer = layerOf(found.filepath, found.config, inputs);
  const text = JSON.stringify(layer.data.extends ?? "") + readText(layer.file);
  for (const name of present.slice(1).filter((other) => !text.includes(`./${other}`))) {
    warnings.push(
      `${name} is ignored, because ${present[0]} comes first. Keep one, or list it in "extends".`,
    );
  }
  return layer;
}

export async function loadLayer(file: string, inputs: Inputs): Promise<Layer> {
  inputs.watch(file);
  if (!(extname(file) in loadersFor(inputs)))
    throw new ProjectError(
      `${inputs.nameOf(file)} cannot be a config. Use TypeScript, JavaScript, JSON or YAML.`,
    );
  return layerOf(file, (await explorer(inputs).load(file))?.config, inputs);
}

export function readJson(file: string, inputs: Inputs): unknown {
  inputs.watch(file);
  return getNodeValue(parseJsonTree(readText(file) ?? "", inputs.nameOf(file), "lenient"));
}

function layerOf(file: string, config: unknown, inputs: Inputs): Layer {
  const data = config ?? {};
  if (!isData(data))
    throw new ProjectError(`${inputs.nameOf(file)}: the config must be an object, such as { modes: {} }.`);
  const text = readText(file) ?? "";
  // A glob or a name with a garbled accent would never match, and nothing would say so.
  if (text.includes(GARBLED) && JSON.stringify(data).includes(GARBLED))
    throw new ProjectError(
      `${inputs.nameOf(file)} has letters that are not saved as UTF-8. Save it as UTF-8.`,
    );
  const lineOf = /\.ya?ml$/.test(file)
    ? parseYaml(text, file).lineOf
    : linesInLiteral(text, !file.endsWith(".json"));
  notePlaces(data, inputs.nameOf(file), (path) =>
    lineOf(basename(file) === "package.json" ? ["nerviz", ...path] : path),
  );
  return { file, data };
}

/** Not `cosmiconfig()`, which lets a file in the current folder change where configs are looked for. */
function explorer(inputs: Inputs, searchPlaces: string[] = []): PublicExplorer {
  return new Explorer({
    moduleName: "nerviz",
    searchPlaces,
    loaders: loadersFor(inputs),
    searchStrategy: "none",
    ignoreEmptySearchPlaces: false,
    cache: false,
    transform: (result) => result,
    metaConfigFilePath: null,
    mergeImportArrays: true,
    mergeSearchPlaces: true,
  });
}

/** Each reads the file again: cosmiconfig takes every file for UTF-8 with no BOM. */
function loadersFor(inputs: Inputs): Record<string, Loader> {
  const yaml: Loader = (file) => {
    inputs.watch(file);
    return parseYaml(readText(file) ?? "", inputs.nameOf(file)).data ?? {};
  };
  return {
    ...Object.fromEntries(
      SCRIPT_EXTENSIONS.map((end) => [end, (file: string) => evaluateConfig(file, inputs)]),
    ),
    ".json": (file) => readJson(file, inputs),
    ".yaml": yaml,
    ".yml": yaml,
  };
}
