import type { Disk } from "./disk.js";

export type ToolchainName = "node" | "maven" | "gradle" | "cargo" | "go" | "python";
/** `javascript` includes TypeScript, and `java` the other languages of the JVM. */
export type Language = "javascript" | "java" | "rust" | "go" | "python";

/** A folder with a manifest: a package, a crate, a Maven module. */
export interface Module {
  /** From the project root, which is `.`. */
  readonly folder: string;
  readonly toolchain: ToolchainName;
  readonly language: Language;
  /** As its manifest gives it, else its folder's. */
  readonly name: string;
}

/** Run it with `context.run(argv, { cwd, env })`. */
export interface Invocation {
  readonly argv: readonly string[];
  /** Absolute. */
  readonly cwd: string;
  readonly env?: Readonly<Record<string, string>>;
}

export interface Compiler {
  /** Such as `tsc`. */
  readonly name: string;
  /** The same for all the files that one run compiles. */
  readonly id: string;
  /** Writes below `cacheFolder` only, and so does the command. */
  prepare(cacheFolder: string): Compilation;
}

export interface Compilation extends Invocation {
  /** A failed run with none of these is the tool's trouble, not the code's. */
  errorsIn(output: { readonly stdout: string; readonly stderr: string }): CompileError[];
}

export interface CompileError {
  /** From the project root. */
  readonly path: string;
  readonly line: number;
  /** Such as `TS2322`, for a compiler that has codes. */
  readonly code?: string;
  readonly message: string;
}

export interface Formatter {
  readonly name: string;
  /** Where the project configures it. */
  readonly folder: string;
  /** The same for all the files that one command formats. */
  readonly id: string;
  /** These change no other file. */
  commandsFor(files: readonly string[]): Formatting[];
}

export interface Formatting extends Invocation {
  readonly files: readonly string[];
  /** It takes its one file on stdin and prints the result, which the caller saves. */
  readonly isFilter?: boolean;
}

export interface Suite extends Invocation {
  /** As a person would say it: `npm test`, `pytest`. */
  readonly name: string;
  /** The modules whose tests it runs. */
  readonly modules: readonly Module[];
  /** Absent for a script whose runner is not known. */
  readonly reporter?: Reporter;
  /** What to run where this one finds no test. */
  readonly fallback?: Suite;
  /** The runner alone, of a script such as `eslint . && vitest`, which never reaches it while an earlier step fails. */
  readonly lastStep?: Suite;
}

/** How a runner tells what became of each test. */
export interface Reporter {
  /** Added to the command, so that it writes its report to this file. */
  argsFor?(file: string): readonly string[];
  /** Nothing where the runner has left no report. */
  read(run: FinishedRun): TestCase[] | undefined;
  /** The output as a person would have seen it. */
  forPeople?(stdout: string): string;
}

export interface FinishedRun {
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: number | undefined;
  /** The text of the file from `argsFor`. */
  readonly report: string | undefined;
  readonly start: number;
}

export interface TestCase {
  /** Its file, class or package, as the runner names it. */
  readonly place: string;
  /** Empty for a failure of the whole place, such as a file that does not load. */
  readonly name: string;
  readonly status: "passed" | "failed" | "skipped";
  readonly message?: string;
}

export interface TestTarget {
  readonly module: Module;
  /** Only the tests related to these files are wanted. Left out, all. */
  readonly files?: readonly string[];
}

export interface Toolchain {
  readonly name: ToolchainName;
  readonly language: Language;
  /** The names of the files that make a folder a module. */
  readonly manifests: readonly string[];
  /** Other files that are its own in a folder that several toolchains share. */
  readonly claims?: RegExp;
  nameOf(folder: string, disk: Disk): string | undefined;
  /** Directly, and on the copy in this project. */
  dependsOn(module: Module, other: Module, disk: Disk): boolean;
  compilerOf(file: string, module: Module | undefined, disk: Disk): Compiler | undefined;
  /** Only one that this very folder configures. */
  formatterIn(folder: string, file: string, disk: Disk): Formatter | undefined;
  suitesFor(targets: readonly TestTarget[], disk: Disk, allFiles: readonly string[]): Suite[];
}
