/** Each is the name of a file in `targets/`. */
export const TARGETS: readonly string[] = [
  "shell",
  "frontmatter",
  "transcripts",
  "compose",
  "payloads",
  "patches",
  "sql",
  "reports",
  "instructions",
  "mcp",
  "wiki",
];

/** What the inputs are made of. */
export interface Corpus {
  readonly seeds: readonly string[];
  /** Pieces that mean something in this language. */
  readonly tokens: readonly string[];
  /** Each line is JSON, so most mutations keep it valid and change a value. */
  readonly isJson?: boolean;
}

export interface Target extends Corpus {
  /** Sets up, and hands `loop` a function that throws when an input is mishandled. */
  run(loop: (attempt: (input: string) => unknown) => Promise<void>, scratch: string): Promise<void>;
}

export interface Job {
  readonly target: string;
  readonly seed: number;
  readonly until: number;
  readonly scratch: string;
  /** Holds the input that is being tried. */
  readonly inputFile: string;
}

/** Sent after each input. */
export interface Progress {
  readonly failure?: string;
  readonly input?: string;
}
