import { resolve } from "node:path";
import { isBinary } from "@nerviz/basics";
import type { Finding, Location, ProjectContext } from "@nerviz/core";
import { excusedAt } from "@nerviz/toolchains/exceptions";
import { importReaderOf, Sources } from "@nerviz/toolchains/imports";
import type { Options } from "../options.js";
import { bindingsFor, patternsFor } from "../scope.js";
import { boundaryViolations, type Resolver } from "./boundaries.js";
import { patternViolations } from "./patterns.js";
import type { Violation } from "./violation.js";

const MAX_CHARACTERS = 5_000_000;
/** The mode's own time limit is made for compilers. */
const MAX_SECONDS = 20;

/** A file with the text that it has, had or would have. */
export interface Source extends Location {
  readonly text: string;
}

/** Applies the boundaries and patterns. Call it inside `watched`: it runs the config's expressions. */
export class Checker {
  private readonly resolvers = new Map<string, Resolver>();
  private readonly skipped = new Map<string, Finding>();

  constructor(private readonly context: ProjectContext<Options>) {}

  watched<Result>(work: () => Result): Result {
    return this.context.watched(work, MAX_SECONDS);
  }

  /** Nothing for a file that is not there. */
  read({ path, absolutePath, root }: Location): Source[] {
    const text = this.context.read(absolutePath);
    return text === undefined ? [] : [{ path, absolutePath, root, text }];
  }

  violationsOf({ path, absolutePath, root, text }: Source): Violation[] {
    const { options } = this.context;
    const [bindings, patterns] = [
      importReaderOf(path) ? bindingsFor(path, options) : [],
      patternsFor(path, options),
    ];
    if (text.length > MAX_CHARACTERS) {
      if (bindings.length > 0 || (patterns.length > 0 && !isBinary(text)))
        this.skip(path, "is over 5 MB, and was not checked.");
      return [];
    }
    const resolver = this.resolverFor(root);
    const all = [
      ...boundaryViolations({ path, absolutePath: resolve(absolutePath), root }, text, bindings, resolver),
      ...patternViolations(path, text, patterns),
    ];
    const lines = all.length > 0 && text.includes("nerviz-allow ") ? text.split("\n") : [];
    // An excused one is of another kind, so that adding or removing the comment makes it new.
    return all.map((each) =>
      excusedAt(lines, each.finding.line ?? 0).includes(each.finding.rule)
        ? { ...each, rule: `excused ${each.rule}`, isExcused: true }
        : each,
    );
  }

  skip(path: string, message: string): void {
    const fix = "Exclude it from the rule with `!`, if it need not be.";
    this.skipped.set(path, { rule: "not-checked", severity: "warning", path, message, fix });
  }

  /** What may have let a violation slip through. */
  doubts(): Finding[] {
    const configs = [...this.resolvers.values()].flatMap(({ sources, pathOf }) =>
      [...sources.doubts].map(
        ([file, problem]): Finding => ({
          rule: "unresolved-imports",
          severity: "warning",
          path: pathOf(file),
          message: `${problem}, so imports that depend on it may escape the boundaries.`,
          fix: "Correct the file.",
        }),
      ),
    );
    return [...configs, ...this.skipped.values()];
  }

  /** Each git worktree has files of its own. */
  private resolverFor(root: string): Resolver {
    const known = this.resolvers.get(root);
    if (known) return known;
    const sources = new Sources(root);
    const locate = (file: string): string => this.context.locate(file).path;
    const resolver: Resolver = { sources, pathOf: (file) => sources.once(locate, file) };
    this.resolvers.set(root, resolver);
    return resolver;
  }
}

/** One for each line and message, in the order of the file. */
export function findingsOf(violations: readonly Violation[]): Finding[] {
  const byPlace = new Map(violations.map(({ finding }) => [JSON.stringify(finding), finding]));
  return [...byPlace.values()].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}
