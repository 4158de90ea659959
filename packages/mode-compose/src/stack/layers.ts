// Follows overrides, `include` and `extends`, to list the definitions of each service in the order they merge.
import { basename, dirname, join, resolve } from "node:path";
import { type Fields, isFields } from "@nerviz/basics";
import type { Place } from "../problem.js";
import {
  type ComposeDocument,
  type Entry,
  entriesOf,
  InvalidFile,
  itemsOf,
  readDocuments,
} from "./document.js";
import { type Scope, withEnvFiles } from "./env-file.js";
import { interpolate, lacksVariable } from "./interpolate.js";

const REMOTE = /^([a-z][a-z+]+:\/\/|git@|github\.com\/)/;
const PROJECT_NAME = "COMPOSE_PROJECT_NAME";

/** One definition of a service. */
export interface Layer {
  readonly fields: Fields;
  readonly scope: Scope;
  /** Where its relative paths start. */
  readonly folder: string;
  placeOf(...keys: string[]): Place;
}

export type Layers = Map<string, Layer[]>;

interface Project {
  readonly folder: string;
  readonly scope: Scope;
  /** The files or services that led here, to notice a cycle. */
  readonly trail: readonly string[];
}

export class LayerReader {
  /** Every file that was asked for, whether it exists or not. */
  readonly files = new Set<string>();
  /** Where the files refer to one that is remote, or whose path is not known here. */
  readonly unread: Place[] = [];
  private readonly documents = new Map<string, ComposeDocument[]>();

  /** Compose sets COMPOSE_PROJECT_NAME itself, for the files to use. */
  withProjectName(files: readonly string[], folder: string, scope: Scope): Scope {
    const written = files
      .flatMap((file) => this.open(file, undefined))
      .map(({ sections }) => sections.get("name")?.value)
      .findLast(Boolean);
    const given = scope.variables(PROJECT_NAME) || interpolate(String(written ?? ""), scope.variables);
    const project = (given || basename(folder)).toLowerCase().replace(/^[^a-z\d]+|[^\w-]/g, "");
    return { ...scope, variables: (name) => (name === PROJECT_NAME ? project : scope.variables(name)) };
  }

  read(files: readonly string[], project: Project, from?: Place): Layers {
    if (project.scope.fault) throw project.scope.fault;
    const layers: Layers = new Map();
    for (const file of files) {
      const inner = { ...project, trail: extended(project.trail, file, from) };
      for (const document of this.open(file, from)) {
        const included = this.includedBy(document, inner);
        if (document.sections.get("services")?.tag) layers.clear();
        const own = new Map(included);
        for (const { key, tag } of servicesOf(document)) {
          if (tag) for (const each of [layers, own, included]) each.delete(key);
          if (tag !== "!reset") own.set(key, this.definitions(key, document, inner, included));
        }
        for (const [name, more] of own) layers.set(name, [...(layers.get(name) ?? []), ...more]);
      }
    }
    return layers;
  }

  /** Of two files that define one service, the first has the last word. */
  private includedBy(document: ComposeDocument, project: Project): Layers {
    const layers: Layers = new Map();
    const { value, tag } = document.sections.get("include") ?? {};
    for (const entry of tag === "!reset" ? [] : itemsOf(value)) {
      for (const [name, more] of this.included(entry, document.placeOf("include"), project))
        layers.set(name, [...more, ...(layers.get(name) ?? [])]);
    }
    return layers;
  }

  private included(entry: unknown, from: Place, { folder, scope, trail }: Project): Layers {
    const fields = isFields(entry) ? entry : { path: entry };
    const pathsIn = (value: unknown): string[] =>
      itemsOf(value).flatMap((path) => this.localFile(path, { folder, scope, trail }, from) ?? []);
    const files = pathsIn(fields.path);
    const home = pathsIn(fields.project_directory)[0] ?? dirname(files[0] ?? "");
    const envFiles = fields.env_file ? pathsIn(fields.env_file) : [join(home, ".env")];
    return this.read(files, { folder: home, scope: withEnvFiles(scope, envFiles), trail }, from);
  }

  /** What the service extends, what the document includes under its name, and then the service itself. */
  private definitions(name: string, document: ComposeDocument, project: Project, included?: Layers): Layer[] {
    const entry = servicesOf(document).findLast(({ key }) => key === name);
    const earlier = included?.get(name) ?? [];
    if (!entry) return earlier;
    const placeOf: Layer["placeOf"] = (...keys) => document.placeOf("services", name, ...keys);
    const fields = entry.value ?? {};
    if (!isFields(fields))
      throw new InvalidFile(`Service \`${name}\` is not a mapping.`, "Indent its keys under it.", placeOf());
    const own = [...earlier, { fields, scope: project.scope, folder: project.folder, placeOf }];
    if (!fields.extends) return own;
    const from = placeOf("extends");
    const trail = extended(project.trail, `${from.file} (${name})`, from);
    return [...this.base(fields.extends, document, { ...project, trail }, from, included), ...own];
  }

  private base(
    reference: unknown,
    document: ComposeDocument,
    project: Project,
    from: Place,
    included?: Layers,
  ): Layer[] {
    const { service, file: path } = isFields(reference) ? reference : { service: reference, file: undefined };
    const name = interpolate(String(service), project.scope.variables);
    const file = path ? this.localFile(path, project, from) : undefined;
    if (path && !file) return [];
    const there = file ? { ...project, folder: dirname(file) } : project;
    const found = (file ? this.open(file, from) : [document]).flatMap((each) =>
      this.definitions(name, each, there, file ? undefined : included),
    );
    // The base may lie in an `include` that was not read.
    if (found.length > 0 || (!file && this.unread.length > 0)) return found;
    throw new InvalidFile(
      `\`extends\` names \`${name}\`, and there is no such service.`,
      "Correct the name, or give the `file` that defines it.",
      from,
    );
  }

  private localFile(written: unknown, { folder, scope }: Project, from: Place): string | undefined {
    const path = interpolate(String(written), scope.variables);
    if (!REMOTE.test(path) && !lacksVariable(String(written), scope.variables)) return resolve(folder, path);
    this.unread.push(from);
    return undefined;
  }

  private open(file: string, from: Place | undefined): ComposeDocument[] {
    this.files.add(file);
    const documents = this.documents.get(file) ?? readDocuments(file);
    const fix = from
      ? "Add it, or correct the path."
      : "Correct the path in modes.compose.files or in COMPOSE_FILE.";
    if (!documents) throw new InvalidFile(`${file} does not exist, or cannot be read.`, fix, from);
    this.documents.set(file, documents);
    return documents;
  }
}

function servicesOf({ sections, placeOf }: ComposeDocument): Entry[] {
  const { value = {}, tag } = sections.get("services") ?? {};
  if (tag === "!reset") return [];
  if (isFields(value)) return entriesOf(value);
  throw new InvalidFile(
    "`services` is not a mapping.",
    "Indent each service's name under it, with no dash, or remove it.",
    placeOf("services"),
  );
}

function extended(trail: readonly string[], step: string, from: Place | undefined): string[] {
  if (trail.includes(step))
    throw new InvalidFile(`This leads back to ${step}.`, "Remove one step of the cycle.", from);
  return [...trail, step];
}
