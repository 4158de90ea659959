import type { Sources } from "./sources.js";

export interface ImportReader {
  /** Between the segments of a package's name. */
  readonly separator: "/" | ".";
  /** Never throws: a half-written file gives the imports that can be made out. `file` is absolute. */
  importsOf(text: string, file: string, sources: Sources): Import[];
}

export interface Import {
  /** As the file spells it. */
  readonly specifier: string;
  readonly offset: number;
  /** What Python's `from` takes out of it. */
  readonly member?: string;
  /** It is gone before the code runs. */
  readonly isTypeOnly?: boolean;
  /** Its full names, for the rules about packages. None for a relative path. */
  readonly names: readonly string[];
  /**
   * The project's file that it loads, absolute. For one that is yet to be written, each place where it may
   * come to be. None for a package from outside.
   */
  files(): readonly string[];
}
