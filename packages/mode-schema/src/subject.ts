// What a file is to the client, by where it lies.
import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { type Location, matchesGlobs } from "@nerviz/core";
import type { Options } from "./options.js";

export type Kind =
  "skill" | "command" | "agent" | "rule" | "settings" | "mcp" | "manifest" | "hooks" | "module";

export interface Subject {
  readonly kind: Kind;
  /** From the project root. */
  readonly path: string;
  readonly absolutePath: string;
  /** A `.claude` folder, a plugin, or one of `roots`. */
  readonly homeKind: "claude" | "plugin" | "root";
  /** That folder, absolute. */
  readonly home: string;
  /** The path from there. */
  readonly inner: string;
}

const MANIFEST = ".claude-plugin/plugin.json";
export const HOOKS_FILE = "hooks/hooks.json";

const ANY = ["claude", "plugin", "root"];

/** By the path inside a home, with the homes in which it is read. The first match holds. */
const LAYOUT: readonly (readonly [Kind, RegExp, readonly string[]])[] = [
  ["manifest", /^\.claude-plugin\/plugin\.json$/, ["plugin"]],
  ["hooks", /^hooks\/hooks\.json$/, ["plugin", "root"]],
  ["mcp", /^\.mcp\.json$/, ANY],
  ["settings", /^settings(\.local)?\.json$/, ["claude", "root"]],
  ["skill", /^skills\/([^/]+\.md|.+\/(SKILL|[Ss]kill)\.md)$/, ANY],
  ["command", /^commands\/.+\.md$/, ANY],
  ["agent", /^agents\/.+\.md$/, ANY],
  ["rule", /^rules\/.+\.md$/, ["claude", "root"]],
  ["skill", /(^|\/)SKILL\.md$/, ["plugin", "root"]],
  ["module", /\.[cm]?[jt]sx?$/, ["plugin", "root"]],
];

type Home = Pick<Subject, "homeKind"> & { readonly depth: number };

/** Finds subjects by their paths from `root`, which is the project's folder or a linked worktree's. */
export function subjectFinder(
  root: string,
  { roots, ignore }: Options,
): (path: string) => Subject | undefined {
  const known = new Map<string, boolean>();
  const exists = (path: string): boolean => {
    if (!known.has(path)) known.set(path, existsSync(join(root, path)));
    return known.get(path) === true;
  };
  return (path) => {
    if (isAbsolute(path) || !/\.(md|json|[cm]?[jt]sx?)$/.test(path) || /(^|\/)node_modules\//.test(path))
      return undefined;
    const names = path.split("/");
    const found = homeOf(names, roots, (file) => file === path || exists(file));
    const last = names.length - 1;
    // A project's own .mcp.json lies beside its `.claude`, whether there is one or not.
    const home: Home | undefined =
      names[last] === ".mcp.json" && found?.depth !== last ? { homeKind: "claude", depth: last } : found;
    if (!home || matchesGlobs(path, ignore)) return undefined;
    const { homeKind, depth } = home;
    const inner = names.slice(depth).join("/");
    const kind = LAYOUT.find(([, pattern, homes]) => homes.includes(homeKind) && pattern.test(inner))?.[0];
    return (
      kind && {
        kind,
        path,
        absolutePath: join(root, path),
        homeKind,
        home: join(root, ...names.slice(0, depth)),
        inner,
      }
    );
  };
}

/** For a path in an event. In a linked worktree it starts at that worktree. */
export function subjectOf(
  { path, root }: Pick<Location, "path" | "root">,
  options: Options,
): Subject | undefined {
  return subjectFinder(root, options)(path);
}

/** The nearest one above the file. */
function homeOf(
  names: readonly string[],
  roots: readonly string[],
  exists: (path: string) => boolean,
): Home | undefined {
  const folders = names.map((_, depth) => names.slice(0, depth).join("/") || ".");
  const homes = folders.map((folder, depth): Subject["homeKind"] | undefined => {
    if (names[depth - 1] === ".claude") return "claude";
    // A root may also be one of a home's own folders, such as `kit/agents`.
    const isPart = (at: number): boolean => /^(skills|commands|agents|rules)$/.test(names[at] ?? "");
    const isRoot = isPart(depth) && roots.includes(folders[depth + 1] ?? "");
    return isRoot || (roots.includes(folder) && !isPart(depth - 1)) ? "root" : undefined;
  });
  const outermost = homes.findIndex(Boolean);
  for (let depth = names.length - 1; depth >= 0; depth--) {
    const has = (file: string): boolean => exists(depth === 0 ? file : `${folders[depth]}/${file}`);
    // A plugin needs no manifest, but elsewhere a hooks.json may be any tool's.
    const isPlugin = has(MANIFEST) || (outermost >= 0 && depth > outermost && has(HOOKS_FILE));
    const homeKind = homes[depth] !== "claude" && isPlugin ? "plugin" : homes[depth];
    if (homeKind) return { homeKind, depth };
  }
  return undefined;
}

/** A README and its like, which lie among the prompts and are none. */
export function isDocumentation({ kind, inner }: Subject): boolean {
  const isShouted =
    /(^|\/)(?!SKILL\.md)(_[^/]*|[A-Z][A-Z\d_-]+(\.[\w-]+)?|[Rr]eadme|index|([\w-]+-)?(overview|notes))\.md$/.test(
      inner,
    );
  return (
    isShouted ||
    (kind === "agent" && /\/(_[^/]*|docs?|references?|examples?|templates?|shared)\//.test(inner))
  );
}
