import type { OptionsSchema, Rule } from "@nerviz/core";
import { type CommandRule, commandsSchema } from "@nerviz/toolchains/commands";

/** In a boundary's `in` it captures a part of the path, for the other lists. */
export const MODULE = "{module}";

export interface Boundary extends Rule {
  /** The files that the rule binds. */
  readonly in: readonly string[];
  /** Files of the project that they may not import. */
  readonly forbid?: readonly string[];
  /** The only files of the project that they may import, beside those of `in`. */
  readonly allowOnly?: readonly string[];
  /** Packages that they may not import, subpaths included. `*` stands for any text in one segment, and `!` excludes. */
  readonly forbidPackages?: readonly string[];
  /** The only packages from outside the project that they may import. */
  readonly allowOnlyPackages?: readonly string[];
}

export interface Pattern extends Rule {
  /** Left out, every file. */
  readonly in: readonly string[];
  /** Regular expressions, each matched against one line at a time. */
  readonly forbid: readonly string[];
  /** `code` skips comments and strings. */
  readonly where?: "code" | "anywhere";
  /** Regular expressions that excuse a match when one matches nearby. */
  readonly unless?: readonly string[];
  /** How many lines away that may be. Default 3. */
  readonly within?: number;
}

export interface Options {
  readonly boundaries: readonly Boundary[];
  readonly patterns: readonly Pattern[];
  /** What compiles a changed file. Left out, it is detected; `[]` runs nothing. */
  readonly commands?: readonly CommandRule[];
  /** A compile that takes longer after an edit moves to the end of the turn. */
  readonly slowSeconds: number;
}

export const optionsSchema: OptionsSchema<Options> = (z, { globs, expressions, rule }) => {
  const checked = (problemOf: (text: string) => string | undefined) =>
    z.array(
      z.string().check(({ value, issues }) => {
        const message = problemOf(value);
        if (message) issues.push({ code: "custom", input: value, message });
      }),
    );
  const scope = globs.refine((list) => list.length > 0, "must not be empty.");
  const inOneLine = expressions.refine(
    (list) => list.every((source) => !source.includes("\n")),
    "spans lines, but is matched against one line at a time.",
  );
  const boundary = rule("boundary", {
    in: scope,
    forbid: globs.optional(),
    allowOnly: globs.optional(),
    forbidPackages: checked(packageProblem).optional(),
    allowOnlyPackages: checked(packageProblem).optional(),
  }).check(({ value, issues }) => {
    const message = boundaryProblem(value);
    if (message) issues.push({ code: "custom", input: value, message });
  });
  const pattern = rule("pattern", {
    forbid: inOneLine.refine((list) => list.length > 0, "must not be empty."),
    in: scope.default(["**"]),
    where: z.enum(["code", "anywhere"]).optional(),
    unless: inOneLine.optional(),
    within: z.int().min(0).optional(),
  });
  return z.object({
    boundaries: z.array(boundary).default([]),
    patterns: z.array(pattern).default([]),
    commands: commandsSchema(z, globs, ["edit"]),
    slowSeconds: z.number().positive().default(15),
  });
};

function boundaryProblem({
  in: scope,
  forbid,
  allowOnly,
  forbidPackages,
  allowOnlyPackages,
}: Boundary): string | undefined {
  const lists = { forbid, allowOnly, forbidPackages, allowOnlyPackages };
  if (!(lists.forbid?.length || lists.forbidPackages?.length || lists.allowOnly || lists.allowOnlyPackages))
    return "must have a `forbid`, `allowOnly`, `forbidPackages` or `allowOnlyPackages`.";
  const all = [scope, ...Object.values(lists)].flatMap((list) => list ?? []);
  const stray = all.flatMap((text) => text.match(/\{\w+\}/g) ?? []).find((name) => name !== MODULE);
  if (stray) return `has ${stray}, but only ${MODULE} captures.`;
  if (!all.some((text) => text.includes(MODULE))) return undefined;
  const includes = scope.filter((glob) => !glob.startsWith("!"));
  return includes.length > 0 && includes.every((glob) => /(^|\/)[^/*?{]*\{module\}[^/*?{]*(\/|$)/.test(glob))
    ? undefined
    : `uses ${MODULE}, so each glob of its \`in\` must capture it, in a segment with no other wildcard.`;
}

function packageProblem(name: string): string | undefined {
  if (/^!?\.{1,2}\//.test(name)) return "is a path. List files under `forbid` or `allowOnly`.";
  return /^!?$|[\s,]/.test(name)
    ? "must be one package's name, such as express or org.springframework."
    : undefined;
}
