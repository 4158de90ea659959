// Merges the definitions of a service, for the keys that a rule reads.
import { homedir } from "node:os";
import { resolve } from "node:path";
import { fieldsOf, isFields, uniqueBy } from "@nerviz/basics";
import type { Place } from "../problem.js";
import { entriesOf, InvalidFile, itemsOf } from "./document.js";
import { type EnvFile, readEnvFile } from "./env-file.js";
import { interpolate, lacksVariable } from "./interpolate.js";
import type { Layer } from "./layers.js";
import { type Port, parsePorts } from "./ports.js";

export interface Service {
  readonly name: string;
  readonly image: string;
  readonly isBuilt: boolean;
  readonly profiles: readonly string[];
  /** A plain `docker compose up` starts it. */
  readonly isActive: boolean;
  readonly replicas: number;
  /** What other containers may call it. */
  readonly hostNames: readonly string[];
  /** Absent where Compose makes one up, or a variable that is not set here has a say in it. */
  readonly containerName?: string;
  readonly ports: readonly Port[];
  /** A variable that is not set here has a say in them. */
  readonly hasUnknownPorts: boolean;
  readonly dependsOn: readonly string[];
  /** Those that Compose does not start it without. */
  readonly requiredEnvFiles: readonly string[];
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

interface ServiceEnvFile extends EnvFile {
  readonly isRequired: boolean;
  readonly layer: Layer;
}

/** An empty value clears these. For any other key, it leaves what an earlier file set. */
const CLEARED_BY_NULL = ["command", "entrypoint"];
const CHECK_KINDS = ["CMD", "CMD-SHELL", "NONE"];

export function mergeService(name: string, layers: readonly Layer[], enabled: readonly string[]): Service {
  const keys = membersOf(layers.map((layer) => ({ value: layer.fields, layer })));
  const all = (key: string): Value[] => keys.get(key) ?? [];
  const last = (key: string): string[] => all(key).slice(-1).flatMap(textsOf);
  const envFiles = all("env_file").flatMap(envFilesOf);
  const profiles = [...new Set(all("profiles").flatMap(textsOf))];
  const replicas = [...within(all("deploy"), "replicas"), ...all("scale")];
  const isEnabled = profiles.length === 0 || enabled.some((each) => each === "*" || profiles.includes(each));
  const isActive = isEnabled && replicas.flatMap(textsOf).at(-1) !== "0";
  const aliases = [...membersOf(all("networks")).values()].flatMap((network) => within(network, "aliases"));
  const ports = all("ports").flatMap(itemsIn);
  if (isActive) checkHealthTest(within(all("healthcheck"), "test").at(-1), name);
  const usesVariables = layers.filter(({ fields }) => JSON.stringify(fields).includes("$"));
  return {
    name,
    image: last("image").join(),
    isBuilt: all("build").length > 0,
    profiles,
    isActive,
    replicas: replicas.some(isUnknown) ? 1 : Number(replicas.flatMap(textsOf).at(-1) ?? 1),
    hostNames: [name, ...last("container_name"), ...last("hostname"), ...aliases.flatMap(textsOf)],
    containerName: all("container_name").some(isUnknown) ? undefined : last("container_name")[0],
    // On the host's own network, Docker discards what is published.
    ports: last("network_mode").includes("host") ? [] : portsOf(ports),
    hasUnknownPorts: ports.some(isUnknown),
    dependsOn: dependenciesIn(all("depends_on")),
    requiredEnvFiles: envFiles.filter(({ isRequired }) => isRequired).map(({ file }) => file),
    environment: environmentOf(envFiles, all("environment"), isActive),
    command: [...last("entrypoint"), ...last("command")],
    files: [
      ...layers.map((layer) => layer.placeOf().file),
      ...usesVariables.flatMap(({ scope }) => scope.files),
      ...envFiles.map(({ file }) => file),
    ],
    placeOf: (key) => (all(key).at(-1)?.layer ?? layers.at(-1))?.placeOf(key),
  };
}

/** Merges mappings: for each key, the values that still count, in order. */
function membersOf(mappings: readonly Value[]): Map<string, Value[]> {
  const keys = new Map<string, Value[]>();
  for (const { value: mapping, layer } of mappings) {
    for (const { key, value, tag } of entriesOf(mapping)) {
      if (tag) keys.delete(key);
      if (tag === "!reset" || (value === null && !CLEARED_BY_NULL.includes(key))) continue;
      keys.set(key, [...(keys.get(key) ?? []), { value, layer }]);
    }
  }
  return keys;
}

function within(mappings: readonly Value[], key: string): Value[] {
  return membersOf(mappings).get(key) ?? [];
}

function itemsIn({ value, layer }: Value): Value[] {
  return itemsOf(value).map((item) => ({ value: item, layer }));
}

function isUnknown({ value, layer }: Value): boolean {
  return lacksVariable(JSON.stringify(value ?? ""), layer.scope.variables);
}

function textOf(value: unknown, { scope }: Layer): string {
  return typeof value === "object" ? "" : interpolate(String(value ?? ""), scope.variables);
}

function textsOf({ value, layer }: Value): string[] {
  return itemsOf(value).map((item) => textOf(item, layer));
}

function checkHealthTest(test: Value | undefined, service: string): void {
  const [kind] = test && Array.isArray(test.value) ? itemsIn(test) : [];
  if (!kind || isUnknown(kind) || CHECK_KINDS.includes(textOf(kind.value, kind.layer))) return;
  throw new InvalidFile(
    `The health check of \`${service}\` starts with none of ${CHECK_KINDS.join(", ")}.`,
    'Put "CMD" first in the list.',
    kind.layer.placeOf("healthcheck", "test"),
  );
}

function dependenciesIn(values: readonly Value[]): string[] {
  const asMapping = (each: Value): Value => {
    if (!Array.isArray(each.value)) return each;
    const names = itemsIn(each)
      .filter((item) => !isUnknown(item))
      .flatMap(textsOf);
    return { ...each, value: Object.fromEntries(names.map((name) => [name, {}])) };
  };
  return [...membersOf(values.map(asMapping)).keys()];
}

function portsOf(entries: readonly Value[]): Port[] {
  const ports = entries.flatMap((entry) => {
    const { value, layer } = entry;
    const parsed = parsePorts(value, (part) => textOf(part, layer));
    // Compose takes 0, which publishes nothing.
    const isZero = textOf(fieldsOf(value).target ?? value, layer).match(/(^|:)0(\/|$)/);
    if (parsed.length > 0 || isZero || isUnknown(entry)) return parsed;
    throw new InvalidFile(
      "An entry of `ports` is not a port.",
      'Write it as "8080:80", with no space, or give it a `target`.',
      layer.placeOf("ports"),
    );
  });
  const keyOf = (port: Port): string => JSON.stringify({ ...port, address: port.address || "0.0.0.0" });
  return uniqueBy(ports, keyOf);
}

function envFilesOf(list: Value): ServiceEnvFile[] {
  return itemsIn(list).map(({ value, layer }) => {
    const { path, format, required = true } = fieldsOf(isFields(value) ? value : { path: value });
    return {
      file: resolve(layer.folder, textOf(path, layer).replace(/^~(?=[\\/])/, homedir)),
      isRaw: textOf(format, layer) === "raw",
      isRequired: textOf(required, layer) === "true" && !isUnknown({ value, layer }),
      layer,
    };
  });
}

/** Compose opens the env files only of a service that it starts. */
function environmentOf(
  envFiles: readonly ServiceEnvFile[],
  values: readonly Value[],
  isActive: boolean,
): Map<string, string> {
  const own = new Map<string, string | undefined>();
  for (const [name, value, isReset] of values.flatMap(assignmentsOf)) {
    if (isReset) own.delete(name);
    else own.set(name, value);
  }
  const environment = new Map<string, string>();
  for (const each of envFiles) {
    const fault = readEnvFile(each, (name) => each.layer.scope.variables(name) ?? own.get(name), environment);
    if (fault && isActive) throw fault;
  }
  for (const [name, value] of own) {
    if (value === undefined) environment.delete(name);
    else environment.set(name, value);
  }
  return environment;
}

/** A name with no value takes the one that Compose itself has. */
function assignmentsOf({ value, layer }: Value): [name: string, value?: string, isReset?: boolean][] {
  const { variables } = layer.scope;
  if (Array.isArray(value)) {
    return textsOf({ value, layer }).map((text) => {
      const [name = "", ...rest] = text.split("=");
      return [name, rest.length > 0 ? rest.join("=") : variables(name)];
    });
  }
  return entriesOf(value).map(({ key, value, tag }) => {
    if (tag === "!reset") return [key, undefined, true];
    return [key, value === null ? variables(key) : textOf(value, layer)];
  });
}
