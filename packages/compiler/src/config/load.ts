import { dirname, join, resolve } from "node:path";
import { dependenciesOf, isModePackage } from "@nerviz/basics/manifest";
import { ProjectError } from "@nerviz/basics/problems";
import type { Config } from "@nerviz/core";
import { defaultSetup } from "@nerviz/hosts/setup";
import { resolveImport } from "../esbuild.js";
import type { Inputs } from "../inputs.js";
import { type Data, isData } from "../json.js";
import { type ModeRequest, specifierOf } from "../modes/discover.js";
import { CONFIG_NAMES, LOCAL_NAMES } from "./find.js";
import type { Lock } from "./locks.js";
import { merge } from "./merge.js";
import { copyPlace, describe } from "./places.js";
import { type Layer, loadLayer, readJson, searchLayer } from "./read.js";
import { layerSchema } from "./schema.js";
import { validate } from "./validate.js";

export interface LoadedConfig {
  /** The main config's name. A project may have none, and only depend on modes. */
  readonly fileName: string | undefined;
  readonly hasLocal: boolean;
  readonly hosts: readonly string[];
  readonly transport: Config["transport"];
  /** All layers merged. Its `modes` are keyed by specifier. */
  readonly data: Data;
  readonly requests: readonly ModeRequest[];
  readonly locks: readonly Lock[];
  readonly warnings: readonly string[];
}

/** The installed modes, then what the config extends, the config, and the local file, each laid over the last. */
export async function loadConfig(inputs: Inputs, withLocal: boolean): Promise<LoadedConfig> {
  const warnings: string[] = [];
  const main = await searchLayer(CONFIG_NAMES, inputs, warnings);
  const local = withLocal ? await searchLayer(LOCAL_NAMES, inputs, warnings) : undefined;
  const layers = new Map<string, Based>();
  if (main) await addWithBases(main, [], layers, inputs);
  const sharedValue = (key: string): unknown =>
    [...layers.values()].findLast(({ data }) => data[key])?.data[key];
  const [shared = defaultSetup.id, transport] = [sharedValue("hosts"), sharedValue("transport")];
  if (local?.data.transport)
    warnings.push(`${describe(local.data, ["transport"])} has no effect: the registrations are the team's.`);
  if (local) await addWithBases(local, [], layers, inputs);

  const requests = new Map<string, ModeRequest>();
  const parts: Layer[] = [];
  for (const layer of [installedModes(inputs), ...layers.values()]) {
    const { classes, hosts } = layer.data;
    parts.push({
      file: layer.file,
      data: { hosts, classes: classes ?? undefined, modes: await bySpecifier(layer, requests) },
    });
  }
  // The registrations are the team's, so one person may add a host but never take one away.
  const hosts = [...new Set([shared, local?.data.hosts ?? []].flat().map(String))];
  const data: Data = Object.assign(merged(parts), { hosts });
  const modes = isData(data.modes) ? data.modes : {};
  if (!main && requests.size === 0) {
    throw new ProjectError(
      `There is no Nerviz config in ${inputs.root}. Run \`npx nerviz init\` to write one.`,
    );
  }
  return {
    fileName: main && inputs.nameOf(main.file),
    hasLocal: local !== undefined,
    hosts,
    transport: transport as Config["transport"],
    data,
    requests: [...requests.values()].map((request) => ({
      ...request,
      isOn: modes[request.specifier] !== false,
    })),
    locks: [...layers.values()]
      .filter((layer) => layer.data.locked)
      .map((layer) => lockOf(layer, parts, inputs)),
    warnings,
  };
}

/** A layer with the files of all that it extends, however indirectly. */
type Based = Layer & { readonly bases: readonly string[] };

function merged(parts: readonly Layer[]): Data {
  return parts.reduce((data: Data, part) => merge(data, part.data), {});
}

function lockOf({ file, bases }: Based, parts: readonly Layer[], inputs: Inputs): Lock {
  const isOwn = (part: Layer): boolean => part.file === file || bases.includes(part.file);
  return {
    file: inputs.nameOf(file),
    data: merged(parts.filter(isOwn)),
    others: parts.filter((part) => !isOwn(part)).map((part) => ({ ...part, file: inputs.nameOf(part.file) })),
  };
}

/** Bases first. A base that two configs share is added once, so that its rules are not doubled. */
async function addWithBases(
  layer: Layer,
  chain: string[],
  layers: Map<string, Based>,
  inputs: Inputs,
): Promise<void> {
  const checked = validate(layerSchema, layer.data);
  if ("faults" in checked) {
    throw new ProjectError(
      ...checked.faults.map(({ path, text }) => `${describe(layer.data, path)} ${text}`),
    );
  }
  for (const [name, each] of Object.entries(checked.value.classes ?? {})) {
    // A mistyped property of an imported object would otherwise lift the limit.
    if (isData(each) && "writeAllow" in each && each.writeAllow === undefined) {
      const setting = describe(layer.data, ["classes", name, "writeAllow"]);
      throw new ProjectError(`${setting} is undefined. Give it a list, or leave it out for no limit.`);
    }
  }
  const place = describe(layer.data, ["extends"]);
  const bases: string[] = [];
  for (const specifier of checked.value.extends) {
    const from = dirname(layer.file);
    if (specifier.startsWith(".")) inputs.watchOnFailure(dirname(resolve(from, specifier)));
    else inputs.watchPackage(specifier, from);
    const file = await resolveImport(specifier, from);
    if (!file) {
      throw new ProjectError(
        `${place} names "${specifier}", which was not found. Start a path with "./", or install the package.`,
      );
    }
    if ([...chain, layer.file].includes(file)) {
      throw new ProjectError(
        `${place} names "${specifier}", which leads back to this file. Remove one of the two.`,
      );
    }
    if (!layers.has(file))
      await addWithBases(await loadLayer(file, inputs), [...chain, layer.file], layers, inputs);
    bases.push(file, ...(layers.get(file)?.bases ?? []));
  }
  layers.set(layer.file, { ...layer, bases });
}

function installedModes(inputs: Inputs): Layer {
  const file = join(inputs.root, "package.json");
  const manifest = inputs.watch(file) ? readJson(file, inputs) : {};
  const names = Object.keys(dependenciesOf(manifest)).filter(isModePackage);
  return { file, data: { modes: Object.fromEntries(names.map((name) => [name, {}])) } };
}

/** One key for each mode, however the layers spell it and wherever they lie. */
async function bySpecifier({ file, data }: Layer, requests: Map<string, ModeRequest>): Promise<Data> {
  const written = isData(data.modes) ? data.modes : {};
  const modes: Data = {};
  for (const [key, options] of Object.entries(written)) {
    if (options === undefined) continue;
    const specifier = await specifierOf(key, dirname(file));
    modes[specifier] = options === true || options === null ? {} : options;
    copyPlace(written, key, modes, specifier);
    const folders = [...(requests.get(specifier)?.folders ?? []), dirname(file)];
    requests.set(specifier, { key, specifier, folders, isOn: true });
  }
  return modes;
}
