// The addresses on this machine that an app falls back on: in Spring's configuration, an example env file, or code.

import { lineFinder } from "@nerviz/basics";
import type { Place } from "../problem.js";
import { type Backend, backendOf } from "./backends.js";
import { isCode, withoutComments } from "./code.js";

const SPRING = /(^|\/)application([-.][\w-]+)?\.(ya?ml|properties)$/;
const ENV_EXAMPLE = /(^|\/)\.env\.(example|sample|template|dist|defaults)$/;
/** What runs somewhere else, or against containers of its own. */
const NOT_THE_APP =
  /(^|\/)(tests?|__tests__|e2e|fixtures|examples?|docs|src\/\w+Test)\/|[._](test|spec)\.\w+$|(^|\/)(test_|conftest)[^/]*$|application-[^/]*(prod|stag|test|cloud|\b(ci|qa|uat|it)\b)/;
const LOCAL = /localhost|127\.0\.0\.1/;
const ADDRESS =
  /(?:([a-z][\w+:]{0,40}):\/\/(?:[^\s/@]*@)?)?(?<![\w.-])(?:localhost|127\.0\.0\.1)(?![\w.-])(?::(\d+)|(?!:))/gi;
/** The innermost of Spring's `${NAME:default}`. */
const PLACEHOLDER = /\$\{([\w.-]+):([^{}]*)\}/g;
/** `process.env.NAME ?? "default"`, `os.getenv("NAME", "default")` and their like. */
const FALLBACK =
  /(?:\benv\.(\w+)|\b(?:env|getenv|environ(?:\.get)?|getOrDefault)[[(]\s*["'](\w+)["'])[\])]{0,2}\s*(?:\?\?|\|\||\?:|,|or\b)\s*(?:default\s*=\s*)?(?:["'`]([^"'`\n]*)["'`](?!\s*\+)|(\d+))/g;

export interface AppDefault extends Place {
  readonly port: number;
  /** The variables that replace it. */
  readonly variables: readonly string[];
  /** What it connects to, where its scheme or its name tells. */
  readonly backend?: Backend;
}

interface Setting {
  readonly line: number;
  readonly key: string;
  readonly variables: readonly string[];
  readonly value: string;
}

/** By the path from the project root. */
export function mayHoldDefaults(path: string): boolean {
  return (isCode(path) || SPRING.test(path) || ENV_EXAMPLE.test(path)) && !NOT_THE_APP.test(path);
}

export function defaultsIn(text: string, file: string): AppDefault[] {
  if (!LOCAL.test(text)) return [];
  const settings = isCode(file) ? fallbacksIn(withoutComments(text, file)) : settingsIn(text, file);
  return withHosts(settings).flatMap(({ line, key, variables, value }) => {
    return [...value.matchAll(ADDRESS)].flatMap(([, scheme, written]) => {
      const backend = scheme ? backendOf("scheme", scheme) : backendOf("name", [key, ...variables].join(" "));
      const port = written ? Number(written) : scheme && backend?.port;
      return port ? { file, line, port, variables, backend } : [];
    });
  });
}

function fallbacksIn(code: string): Setting[] {
  return [...code.matchAll(FALLBACK)].map(({ 1: property, 2: quoted, 3: text, 4: number, index }) => {
    const key = property ?? quoted ?? "";
    return { line: lineFinder(code)(index), key, variables: [key], value: text ?? number ?? "" };
  });
}

/** Line by line, with each key of YAML under its parents, as a properties file would spell it. */
function settingsIn(text: string, file: string): Setting[] {
  const isEnvFile = !/\.(ya?ml|properties)$/.test(file);
  let parents: { indent: number; name: string }[] = [];
  return text.split("\n").flatMap((line, index) => {
    const [, space, name, written = ""] = /^(\s*)(?:export )?([\w.[\]-]+)\s*[:=](.*)/.exec(line) ?? [];
    if (space === undefined || !name) return [];
    const indent = /\.ya?ml$/.test(file) ? space.length : 0;
    parents = [...parents.filter((parent) => parent.indent < indent), { indent, name }];
    const variables = isEnvFile ? [name] : [];
    const value = withDefaults(written.replace(/\s#.*|["']/g, "").trim(), variables);
    return { line: index + 1, key: parents.map((parent) => parent.name).join("."), variables, value };
  });
}

function withDefaults(text: string, variables: string[]): string {
  const resolved = text.replace(PLACEHOLDER, (_, name: string, fallback: string) => {
    variables.push(name);
    return fallback;
  });
  return resolved === text ? text : withDefaults(resolved, variables);
}

/** `DB_PORT` and its `DB_HOST` are one address. Where a file has several, they pair up in order. */
function withHosts(settings: readonly Setting[]): Setting[] {
  const hosts = new Map<string, Setting[]>();
  for (const host of settings.filter(({ key }) => /host$/i.test(key))) {
    const stem = host.key.slice(0, -"host".length);
    hosts.set(stem, [...(hosts.get(stem) ?? []), host]);
  }
  return settings.map((port) => {
    const host = /port$/i.test(port.key) && hosts.get(port.key.slice(0, -"port".length))?.shift();
    if (!host) return port;
    return {
      ...port,
      variables: [...host.variables, ...port.variables],
      value: `${host.value}:${port.value}`,
    };
  });
}
