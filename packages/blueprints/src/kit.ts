import { ownNames, ownText } from "./own-files.js";

/** Texts, by their paths in the project. */
export type Files = Readonly<Record<string, string>>;

export const LAUNCHER_COMMAND = "node .claude/hooks/nerviz.cjs";

/** All that an export writes. */
export interface Kit {
  readonly title: string;
  /** A later export updates those that the user has not edited. */
  readonly files: Files;
  /** Written where they are absent, and the user's from then on. */
  readonly seeds: Files;
  /** What to do after the first export. */
  readonly next: string;
  readonly upgrades: readonly Upgrade[];
  config(project: Surroundings): KitConfig;
}

export interface Surroundings {
  /** The project has no skill or agent of its own. */
  readonly requireClass: boolean;
  /** The files of the kit that stay as the user has edited them. */
  readonly kept: Files;
}

export interface KitConfig {
  readonly classes: Readonly<Record<string, KitClass>>;
  readonly modes: Readonly<Record<string, { readonly does: string; readonly options: object }>>;
}

export interface KitClass {
  readonly skills?: readonly string[];
  readonly agents?: readonly string[];
  readonly writeAllow: readonly string[];
  readonly overrides?: Readonly<Record<string, { readonly writeAllow: readonly string[] }>>;
  readonly cannotCall?: readonly string[];
}

export interface Upgrade {
  readonly revision: number;
  /** Dotted paths in the config. */
  readonly adds: readonly string[];
  /** `when` is a glob of the project's files, and `whenKept` one of those that the export keeps. */
  readonly notes: readonly { readonly text: string; readonly when?: string; readonly whenKept?: string }[];
}

// Templates are stored under other names, or Claude Code would load them for whoever works on Nerviz.
export const PLACES = {
  skills: (name: string): string => `.claude/skills/${name}/SKILL.md`,
  agents: (name: string): string => `.claude/agents/${name}.md`,
  rules: (name: string): string => `.claude/rules/${name}.md`,
} as const;

/** The index, skills, agents and rules in a kit's folder, not yet filled in. */
export function promptsIn(kit: string): Files {
  return Object.fromEntries([
    ["CLAUDE.md", ownText(`${kit}/index.md`)],
    ...Object.entries(PLACES).flatMap(([folder, placeOf]) =>
      ownNames(`${kit}/${folder}`).map((name) => [placeOf(name), ownText(`${kit}/${folder}/${name}.md`)]),
    ),
  ]);
}

export function mapTexts(files: Files, change: (text: string) => string): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));
}
