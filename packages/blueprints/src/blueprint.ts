import { parse } from "yaml";
import { z } from "zod";
import { ownNames, ownText } from "./own-files.js";

export const MODULE = "{module}";

/** The kinds of code that a starter has, and that rules are about. A blueprint gives each a layer. */
export const ROLES = [
  "shared",
  "domain",
  "events",
  "ports",
  "usecases",
  "inbound",
  "outbound",
  "platform",
  "jobs",
  "bootstrap",
] as const;
export type Role = (typeof ROLES)[number];

export interface Layer {
  readonly name: string;
  /** From the stack's source root. `{module}` stands for any one folder. */
  readonly folder: string;
  readonly holds: string;
  readonly roles: readonly Role[];
  readonly mayImport: readonly string[];
  readonly frameworkFree: boolean;
  /** Whether other modules may import it too. */
  readonly public: boolean;
}

export interface Blueprint {
  readonly id: string;
  readonly summary: string;
  readonly chooseWhen: string;
  readonly cost?: string;
  readonly layers: readonly Layer[];
}

const FOLDER = /^[a-z][\w-]*(\/([a-z][\w-]*|\{module\}))*$/i;
const name = z.string().regex(/^[a-z][\w-]*$/i, "Start with a letter, and use letters, digits, - and _");
const sentence = z.string().trim().min(1);

const schema = z.strictObject({
  version: z.literal(1).default(1),
  id: name,
  summary: sentence,
  chooseWhen: sentence,
  cost: sentence.optional(),
  layers: z.record(
    name,
    z.strictObject({
      folder: z.string().regex(FOLDER, "Give a folder such as adapters/web or features/{module}").optional(),
      holds: sentence,
      roles: z.array(z.enum(ROLES)).default([]),
      mayImport: z.preprocess((value) => [value].flat(), z.array(z.string())).default([]),
      frameworkFree: z.boolean().default(false),
      public: z.boolean().default(false),
    }),
  ),
});

export function builtInBlueprints(): Blueprint[] {
  return ownNames("blueprints").map((id) => {
    const parsed = parseBlueprint(ownText(`blueprints/${id}.yaml`));
    if ("problems" in parsed) throw new Error(`${id}.yaml: ${parsed.problems.join("\n")}`);
    return parsed;
  });
}

export function inAnyModule({ folder }: Layer): string {
  return folder.replace(MODULE, "*");
}

export function layerFor(role: string, { layers }: Blueprint): Layer | undefined {
  return layers.find(({ roles }) => roles.includes(role as Role));
}

export function rolesMissingIn(blueprint: Blueprint): Role[] {
  return ROLES.filter((role) => !layerFor(role, blueprint));
}

/** Reads YAML, and so JSON too. */
export function parseBlueprint(text: string): Blueprint | { readonly problems: readonly string[] } {
  let written: unknown;
  try {
    written = parse(text);
  } catch (error) {
    return { problems: [`Not valid YAML: ${(error as Error).message}`] };
  }
  const { data, error } = schema.safeParse(written);
  if (error) {
    return {
      problems: error.issues.map(({ path, message }) => `${path.join(".") || "top level"}: ${message}.`),
    };
  }
  const layers = Object.entries(data.layers).map(([name, layer]) => ({
    name,
    ...layer,
    folder: layer.folder ?? name,
  }));
  const problems = layers.flatMap((layer) =>
    faultsOf(layer, layers).map((fault) => `layers.${layer.name}: ${fault}`),
  );
  if (layers.length < 2) problems.push("layers: Give at least two, since a boundary lies between layers.");
  return problems.length > 0 ? { problems } : { ...data, layers };
}

function faultsOf(layer: Layer, layers: readonly Layer[]): string[] {
  const names = layers.map(({ name }) => name);
  const modules = layer.folder.split(MODULE).length - 1;
  return [
    ...layer.mayImport
      .filter((name) => !names.includes(name))
      .map((name) => `mayImport names "${name}", which is no layer. Choose from: ${names.join(", ")}.`),
    ...layers
      .filter((other) => other !== layer && liesIn(layer.folder, other.folder))
      .map((other) => `Its folder overlaps that of ${other.name}. Give each layer a folder of its own.`),
    ...(reachedFrom(layer, layers).has(layer.name)
      ? ["mayImport leads back to this layer. Dependencies must point one way."]
      : []),
    ...(modules > 1 ? [`Use ${MODULE} once in a folder.`] : []),
    ...(layer.public && modules === 0 ? [`public needs a folder with ${MODULE}.`] : []),
  ];
}

function liesIn(inner: string, outer: string): boolean {
  const parts = inner.split("/");
  return outer
    .split("/")
    .every(
      (part, index) =>
        index < parts.length && (part === parts[index] || [part, parts[index]].includes(MODULE)),
    );
}

function reachedFrom(start: Layer, layers: readonly Layer[]): Set<string> {
  const reached = new Set(start.mayImport);
  for (const name of reached) {
    for (const next of layers.find((layer) => layer.name === name)?.mayImport ?? []) reached.add(next);
  }
  return reached;
}
