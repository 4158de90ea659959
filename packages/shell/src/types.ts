/** Where a command line starts. */
export interface Surroundings {
  readonly dialect: "bash" | "powershell";
  /** Absolute. May be a Windows path. */
  readonly cwd: string;
  readonly home: string;
  /**
   * Consulted only for the few variables that the agent's shell surely shares with the hook (TMPDIR, USER...).
   * Any other variable that the line does not set is unknown, never empty.
   */
  readonly env: Readonly<Record<string, string | undefined>>;
}

/** What a command line may do. Both sides of a branch are listed, unless one cannot run. */
export interface Analysis {
  /** In the order they would start, builtins too. A wrapper comes before what it wraps: `sudo`, then `git`. */
  readonly programs: readonly Program[];
  /** In the order they would happen. Writes to `/dev/null` and the standard streams are left out. */
  readonly writes: readonly Write[];
  readonly reads: readonly Read[];
  /**
   * The commands, as written, that write to a place that could not be resolved (`rm "$X"`) or run code that
   * could not be read (`eval "$X"`, `curl | sh`). A program that is merely unfamiliar (`make`) is not listed.
   */
  readonly unknown: readonly string[];
  /** Why the line is too big, too deep or too broken to analyse. What was found so far is still listed. */
  readonly problem?: string;
  /** The problem is one for which Bash itself would refuse the line. */
  readonly isMalformed?: boolean;
}

export interface Program {
  /** Without folder, `.exe`, `.cmd` or `@version`: `git`. Empty when it is not known. */
  readonly name: string;
  /** Expanded and unquoted, the program first. A word that could not be resolved stays as it was written. */
  readonly argv: readonly string[];
  /** Indexes into argv of the words that could not be resolved. */
  readonly unresolved: readonly number[];
  /** Undefined when it is not known. */
  readonly cwd: string | undefined;
  /** The variables that the command line sets for it: by a prefix, `env` or `export`. */
  readonly env: Readonly<Record<string, string>>;
  /** It stands after `||`, so it starts only if what comes before it fails. */
  readonly isFallback?: boolean;
  /** The line reaches it only through a package's script, or on another machine or in a container. */
  readonly within?: "script" | "remote";
  /** For a package manager: the script that it runs. */
  readonly script?: string;
  /** It only starts the programs that follow it, as `sudo` and `bash -c` do. */
  readonly isWrapper?: boolean;
  /** Absent when the line gives it no input. `text` is set where it is known, with `…` for the unknown parts. */
  readonly stdin?: Stream & { readonly text?: string };
  /** Absent when the output goes to whoever ran the line, and empty when it is thrown away. */
  readonly stdout?: Stream;
  /**
   * The unknown values that are expanded whole into its arguments or its here-document: variables that the
   * line does not set, by name, and pipes, by number. 0 is what `read` took from its standard input.
   */
  readonly expands?: readonly (string | number)[];
  /** Only for git. */
  readonly git?: GitCall;
}

export interface Stream {
  readonly file?: string;
  /** Both ends of a pipe have its number. `$(...)` and `<(...)` count as pipes. */
  readonly pipe?: number;
}

export interface GitCall {
  /** `push`, with aliases resolved. Empty when there is none, or it is not known. */
  readonly command: string;
  /** After `-C`. */
  readonly cwd: string | undefined;
  /** From `-c`, `--config-env` and GIT_CONFIG_KEY_n, with keys in lower case. */
  readonly config: Readonly<Record<string, string>>;
  /**
   * The values of each option, by its full long name without dashes: `-f` and `--forc` are `force`, commit's
   * `-n` is `no-verify`, branch's `-D` is `delete` and `force`. One with no long name keeps its letter.
   * Of `--x` and `--no-x`, only the later is listed.
   */
  readonly options: Readonly<Record<string, readonly string[]>>;
  /** Before `--`. For `stash`, `worktree` and the like, the first is their own subcommand. */
  readonly operands: readonly string[];
  /** After `--`. For `checkout`, also the operands that git takes for paths without it. */
  readonly paths: readonly string[];
}

export interface Write {
  /** Absolute, with `/`. Symlinks and `..` are left for the caller to resolve against the disk. */
  readonly path: string;
  /**
   * - `write` makes or changes one file (touch, chmod and ln too).
   * - `delete` removes a file, or a folder with all in it.
   * - `mkdir` makes a folder.
   * - `tree` changes some files under this folder, and which is not known.
   */
  readonly kind: "write" | "delete" | "mkdir" | "tree";
  /** How many of `programs` have started by then. A redirection comes before its program. */
  readonly step: number;
  /**
   * For `tree`: the files' names match one of these patterns (`find -name`, `grep --include`, `rg -g`).
   * `["*"]` means that the folder is emptied, as by `rm -r folder/*`.
   */
  readonly names?: readonly string[];
  /** For `write`: the exact text, where it is known (echo, simple printf, a heredoc, truncation). */
  readonly text?: string;
  /** For `write`: the old content stays. `touch`, `chmod` and the like append an empty text. */
  readonly append?: boolean;
  /** For `write` and `tree`: the file or folder that is copied or moved here. */
  readonly from?: string;
  /** For `delete`: the source of a move, so nothing is lost. */
  readonly moved?: boolean;
  /** What was there is gone: it is not moved, added to or edited in place. */
  readonly destroys?: boolean;
}

export interface Read {
  /** A file whose content a program takes in (cat, grep, source, `<`), or a folder that it searches or copies. */
  readonly path: string;
  /** Set when it is only copied there (cp, install, rsync). */
  readonly copiedTo?: string;
  /** How many of `programs` have started by then. A redirection comes before its program. */
  readonly step: number;
  /** Set when a search finds the files to read in this folder: patterns for their names. */
  readonly names?: readonly string[];
}
