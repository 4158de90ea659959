import { parse } from "yaml";
import { z } from "zod";
import type { Blueprint } from "./blueprint.js";
import { ownNames, ownText } from "./own-files.js";

export interface Stack {
  readonly id: string;
  readonly name: string;
  /** Files in a project's root that give the stack away. */
  readonly signs: readonly string[];
  readonly layout: string;
  /** Left out where code has no base package. */
  readonly defaultPackage?: string;
  /** Where the layers' folders start. */
  readonly roots: readonly string[];
  readonly importsBy: "path" | "package";
  readonly sources: readonly string[];
  readonly tests: readonly string[];
  readonly manifests: readonly string[];
  readonly toolSettings: readonly string[];
  readonly tools: string;
  readonly frameworks: readonly string[];
  /** Of its source files, as in a glob. */
  readonly extension: string;
  /** The test author's, which the developer may not change. */
  readonly acceptanceTests: readonly string[];
  /** Steps of a GitHub workflow that install and build. */
  readonly buildSteps: string;
  readonly starter: {
    readonly tools: string;
    /** The folders of its sources and its tests. */
    readonly sources: string;
    readonly tests: string;
    /** The URL of its PostgreSQL, with `{host}`. */
    readonly database: string;
    readonly commands: string;
    /** By the name that prompts use, a file of the starter. */
    readonly exemplars: Readonly<Record<string, string>>;
  };
  /** This language's part of the kit's banned patterns. */
  readonly patterns: Readonly<Record<string, Ban>>;
}

export interface Ban {
  readonly forbid: string;
  readonly refuses: readonly string[];
  readonly passes: readonly string[];
}

const list = z.array(z.string());

const schema: z.ZodType<Stack> = z.strictObject({
  id: z.string(),
  name: z.string(),
  signs: list,
  layout: z.string(),
  defaultPackage: z.string().optional(),
  roots: list,
  importsBy: z.enum(["path", "package"]),
  sources: list,
  tests: list,
  manifests: list,
  toolSettings: list,
  tools: z.string(),
  frameworks: list,
  extension: z.string(),
  acceptanceTests: list,
  buildSteps: z.string(),
  starter: z.strictObject({
    tools: z.string(),
    sources: z.string(),
    tests: z.string(),
    database: z.string(),
    commands: z.string(),
    exemplars: z.record(z.string(), z.string()),
  }),
  patterns: z.record(z.string(), z.strictObject({ forbid: z.string(), refuses: list, passes: list })),
});

/** All that an export depends on. */
export interface Choice {
  readonly blueprint: Blueprint;
  readonly stack: Stack;
  readonly basePackage?: string;
}

export function builtInStacks(): Stack[] {
  return ownNames("stacks").map((id) => schema.parse(parse(ownText(`stacks/${id}.yaml`))));
}

/** One of the stack's lists, with the base package's folder filled in. */
export function globsOf(
  choice: Choice,
  ...lists: readonly ("roots" | "sources" | "tests" | "acceptanceTests" | "manifests" | "toolSettings")[]
): string[] {
  return lists.flatMap((key) => choice.stack[key]).map((glob) => inPackage(glob, choice));
}

export function inPackage(path: string, { basePackage = "" }: Choice): string {
  return path.replace("{package}", basePackage.replaceAll(".", "/"));
}

export function filesUnder(folder: string, choice: Choice): string[] {
  return globsOf(choice, "roots").map((root) => `${root}/${folder}/**`);
}
