import type { OptionsSchema } from "@nerviz/core";
import { type CommandRule, commandsSchema } from "@nerviz/toolchains/commands";

/** In a boundary's `in` it captures a part of the path, for the other lists. */
export const MODULE = "{module}";

export interface Boundary {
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
  readonly reason?: string;
}

export interface Pattern {
  /** Left out, every file. */
  readonly in: readonly string[];
  /** Regular expressions, each matched against one line at a time. */
  readonly forbid: readonly string[];
  readonly reason?: string;
}

export interface Options {
  readonly boundaries: readonly Boundary[];
  readonly patterns: readonly Pattern[];
  /** What compiles a changed file. Left out, it is detected; `[]` runs nothing. */
  readonly commands?: readonly CommandRule[];
  /** A compile that takes longer after an edit moves to the end of the turn. */
  readonly slowSeconds: number;
}

export const optionsSchema: OptionsSchema<Options> = (z, { globs }) => {
  const checked = (problemOf: (text: string) => string | undefined) =>
    z.array(
      z.string().check(({ value, issues }) => {
        const message = problemOf(value);
        if (message) issues.push({ code: "custom", input: value, message });
      }),
    );
  const scope = globs.refine((list) => list.length > 0, "must not be empty.");
  const reason = z.string().optional();
  const boundary = z
    .object({
      in: scope,
      forbid: globs.optional(),
      allowOnly: globs.optional(),
      forbidPackages: checked(packageProblem).optional(),
      allowOnlyPackages: checked(packageProblem).optional(),
      reason,
    })
    .check(({ value, issues }) => {
      const message = boundaryProblem(value);
      if (message) issues.push({ code: "custom", input: value, message });
    });
  const pattern = z.object({ in: scope.default(["**"]), forbid: checked(expressionProblem).min(1), reason });
  return z.object({
    boundaries: z.array(boundary).default([]),
    patterns: z.array(pattern).default([]),
    commands: commandsSchema(z, globs, ["edit"]),
    slowSeconds: z.number().positive().default(15),
  });
};

function boundaryProblem({ in: scope, reason: _, ...lists }: Boundary): string | undefined {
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

function expressionProblem(source: string): string | undefined {
  try {
    // "\b" in a JavaScript or JSON string is a backspace, and the rule would never fire.
    if (source.includes("\b")) return "holds a backspace. Double the backslash: \\\\b";
    if (source.includes("\n")) return "spans lines, but is matched against one line at a time.";
    return new RegExp(source).source === "(?:)" ? "must not be empty." : undefined;
  } catch (error) {
    return `is not a regular expression: ${(error as Error).message.split(": ").at(-1)}.`;
  }
}
