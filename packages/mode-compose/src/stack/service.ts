// Merges the definitions of a service, for the keys that a rule reads.
import { resolve } from "node:path";
import { readText, uniqueBy } from "@nerviz/basics";
import type { Place } from "../problem.js";
import { entriesOf, isMapping, listOf } from "./document.js";
import { parseEnvFile } from "./env-file.js";
import { interpolate } from "./interpolate.js";
import type { Layer } from "./layers.js";
import { type Port, parsePorts } from "./ports.js";

export interface Service {
  readonly name: string;
  readonly image: string;
  readonly isBuilt: boolean;
  readonly profiles: readonly string[];
  /** A plain `docker compose up` starts it. */
  readonly isActive: boolean;
  /** What other containers may call it. */
  readonly hostNames: readonly string[];
  readonly ports: readonly Port[];
  readonly environment: ReadonlyMap<string, string>;
  /** The entrypoint, and then the command. */
  readonly command: readonly string[];
  /** All that have a say in it. */
  readonly files: readonly string[];
  /** Where the key was last set. */
  placeOf(key: string): Place | undefined;
}

interface Value {
  readonly value: unknown;
  readonly layer: Layer;
}

export function mergeService(name: string, layers: readonly Layer[], enabled: readonly string[]): Service {
  const keys = valuesByKey(layers);
  const all = (key: string): Value[] => keys.get(key) ?? [];
  const last = (key: string): string[] => all(key).slice(-1).flatMap(textsOf);
  const envFiles = all("env_file").flatMap(envFilesOf);
  const profiles = [...new Set(all("profiles").flatMap(textsOf))];
  const replicas = [...all("deploy").flatMap((each) => within(each, "replicas")), ...all("scale")];
  const isEnabled = profiles.length === 0 || enabled.some((each) => each === "*" || profiles.includes(each));
  const aliases = all("networks").flatMap((each) =>
    within(each).flatMap((network) => within(network, "aliases")),
  );
  const usesVariables = layers.filter(({ fields }) => JSON.stringify(fields).includes("$"));
  return {
    name,
    image: last("image").join(),
    isBuilt: all("build").length > 0,
    profiles,
    isActive: isEnabled && replicas.flatMap(textsOf).at(-1) !== "0",
    hostNames: [name, ...last("container_name"), ...last("hostname"), ...aliases.flatMap(textsOf)],
    // On the host's own network, Docker discards what is published.
    ports: last("network_mode").includes("host") ? [] : portsOf(all("ports")),
    environment: environmentOf(envFiles, all("environment")),
    command: [...last("entrypoint"), ...last("command")],
    files: [
      ...layers.map((layer) => layer.placeOf().file),
      ...usesVariables.flatMap(({ scope }) => scope.files),
      ...envFiles.map(({ file }) => file),
    ],
    placeOf: (key) => (all(key).at(-1)?.layer ?? layers.at(-1))?.placeOf(key),
  };
}

function valuesByKey(layers: readonly Layer[]): Map<string, Value[]> {
  const keys = new Map<string, Value[]>();
  for (const layer of layers) {
    for (const { key, value, tag } of entriesOf(layer.fields)) {
      const earlier = tag ? [] : (keys.get(key) ?? []);
      keys.set(key, tag === "!reset" ? [] : [...earlier, { value, layer }]);
    }
  }
  return keys;
}

function textOf(value: unknown, { scope }: Layer): string {
  return typeof value === "object" ? "" : interpolate(String(value ?? ""), scope.variables);
}

function textsOf({ value, layer }: Value): string[] {
  return listOf(value).map((item) => textOf(item, layer));
}

/** The values of a mapping: all, or that of one key. */
function within({ value, layer }: Value, only?: string): Value[] {
  return entriesOf(value).flatMap((entry) => ((only ?? entry.key) === entry.key ? { ...entry, layer } : []));
}

function portsOf(values: readonly Value[]): Port[] {
  const ports = values.flatMap(({ value, layer }) =>
    listOf(value).flatMap((entry) => parsePorts(entry, (part) => textOf(part, layer))),
  );
  const keyOf = (port: Port): string => JSON.stringify({ ...port, address: port.address || "0.0.0.0" });
  return uniqueBy(ports, keyOf);
}

function envFilesOf({ value, layer }: Value): { file: string; layer: Layer }[] {
  return listOf(value).map((entry) => ({
    file: resolve(layer.folder, textOf(isMapping(entry) ? entry.path : entry, layer)),
    layer,
  }));
}

function environmentOf(
  envFiles: ReturnType<typeof envFilesOf>,
  values: readonly Value[],
): Map<string, string> {
  const environment = new Map<string, string>();
  for (const { file, layer } of envFiles) {
    const known = (name: string): string | undefined => layer.scope.variables(name) ?? environment.get(name);
    for (const entry of parseEnvFile(readText(file) ?? "", known)) environment.set(...entry);
  }
  for (const [name, value] of values.flatMap(assignmentsOf)) {
    if (value === undefined) environment.delete(name);
    else environment.set(name, value);
  }
  return environment;
}

/** A name with no value takes the one that Compose itself has. */
function assignmentsOf({ value, layer }: Value): [string, string | undefined][] {
  const { variables } = layer.scope;
  if (Array.isArray(value)) {
    return textsOf({ value, layer }).map((text) => {
      const [name = "", ...rest] = text.split("=");
      return [name, rest.length > 0 ? rest.join("=") : variables(name)];
    });
  }
  return entriesOf(value).map(({ key, value, tag }) => {
    if (tag === "!reset") return [key, undefined];
    return [key, value === null ? variables(key) : textOf(value, layer)];
  });
}
