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
  { stack, basePackage = "" }: Choice,
  ...lists: readonly ("roots" | "sources" | "tests" | "manifests" | "toolSettings")[]
): string[] {
  const folder = basePackage.replaceAll(".", "/");
  return lists.flatMap((key) => stack[key]).map((glob) => glob.replace("{package}", folder));
}

export function filesUnder(folder: string, choice: Choice): string[] {
  return globsOf(choice, "roots").map((root) => `${root}/${folder}/**`);
}
