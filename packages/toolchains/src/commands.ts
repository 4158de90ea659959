// All that a mode's index.ts needs. Every hook process reads this file, so keep it small.
import { extname } from "node:path";
import { foldersUpFrom, namesIn, readText } from "@nerviz/basics";
import { type Location, matchesGlobs, type OptionsSchema, type Schemas, type Zod } from "@nerviz/core";

/** The languages that neither Biome nor Prettier formats. */
const OWN_FORMATTER = "java kt kts rs go py pyi".split(" ");
const COMPILED = "js cjs mjs jsx ts cts mts tsx vue java kt rs go py pyi".split(" ");
const FORMATTED = [
  ...COMPILED,
  ..."json jsonc json5 css scss less html md mdx yaml yml graphql gql svelte astro kts".split(" "),
];

export type Moment = "edit" | "stop" | "commit";

/** An entry of a mode's `commands` option. */
export interface CommandRule {
  readonly files: readonly string[];
  /** The program and its arguments. `{files}` stands for the changed files, and `{module}` for their module's folder. */
  readonly run: readonly string[];
  /** From the project root. It may hold `{module}`. */
  readonly cwd?: string;
  readonly on: readonly Moment[];
}

/** `on` is the default of each entry, and `allowed` the moments at which the mode can run a command. */
export function commandsSchema(
  z: Zod,
  globs: Schemas["globs"],
  on: readonly Moment[],
  allowed: readonly Moment[] = ["edit", "stop", "commit"],
): ReturnType<OptionsSchema<CommandRule[] | undefined>> {
  const run = z
    .array(z.string())
    .refine(([program]) => program?.trim(), "must name a program.")
    .refine(
      ([program = ""]) => !/^[\w.-]+\s|\s(-|\{files\})/.test(program),
      'is run with no shell. Give each word a string of its own: ["npm", "test"].',
    )
    .refine(
      (words) => words.every((word) => word === "{files}" || !word.includes("{files}")),
      "must have `{files}` as a word of its own.",
    );
  const rule = z.object({
    files: globs.default(["**"]),
    run,
    cwd: z.string().min(1).optional(),
    on: z.array(z.enum(allowed)).default([...on]),
  });
  return z.array(rule).optional();
}

export function applies({ on, files }: CommandRule, moment: Moment, path: string): boolean {
  return on.includes(moment) && matchesGlobs(path, files);
}

/** By the name alone: false means that no toolchain has a compiler for it. */
export function mayCompile(path: string): boolean {
  return COMPILED.includes(extensionOf(path));
}

/** By the name alone: false means that no toolchain has a formatter for it. */
export function mayFormat(path: string): boolean {
  return FORMATTED.includes(extensionOf(path));
}

/** The same after a look at the file's folders, which is far quicker than loading the toolchains to find none. */
export function mayBeFormatted({ path, absolutePath }: Location): boolean {
  if (!mayFormat(path) || OWN_FORMATTER.includes(extensionOf(path))) return mayFormat(path);
  const folders = foldersUpFrom(absolutePath).slice(1, path.split("/").length + 1);
  const isSign = (text = ""): boolean => text.includes("prettier") || text.includes("biome.json");
  return folders.some(
    (folder) => isSign(namesIn(folder).join().toLowerCase()) || isSign(readText(`${folder}/package.json`)),
  );
}

function extensionOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}
