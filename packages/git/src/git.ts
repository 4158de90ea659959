import { posix } from "node:path";

/** The shape of a mode's `context.run`. */
export type Run = (
  argv: readonly string[],
  options: { readonly cwd: string; readonly input?: string },
) => Promise<{ readonly status: string; readonly stdout: string; readonly stderr: string }>;

/** git, as run in one folder. */
export class Git {
  constructor(
    private readonly run: Run,
    readonly cwd: string,
  ) {}

  in(cwd: string): Git {
    return new Git(this.run, cwd);
  }

  /** What it printed. Throws when it fails. */
  output(...args: readonly string[]): Promise<string> {
    return this.feed(undefined, ...args);
  }

  /** The same, for a command that reads its standard input. */
  async feed(input: string | undefined, ...args: readonly string[]): Promise<string> {
    // Without the flag, even `git status` rewrites the index, and may collide with the user's own git.
    const { status, stdout, stderr } = await this.run(["git", "--no-optional-locks", ...args], {
      cwd: this.cwd,
      input,
    });
    if (status === "ok") return stdout;
    throw new Error(`git ${args[0]} failed: ${stderr.trim().split("\n")[0] || status}`);
  }

  /** For a question that git answers with one line, or with a failure for "none". */
  async answer(...args: readonly string[]): Promise<string | undefined> {
    return (await this.output(...args).catch(() => undefined))?.replace(/\r?\n$/, "");
  }

  /** The same for a list. */
  async lines(...args: readonly string[]): Promise<string[]> {
    return ((await this.answer(...args)) ?? "").split(/[\n\0]/).filter(Boolean);
  }

  /** The top of the working tree. Nothing outside a repository. */
  top(): Promise<string | undefined> {
    return this.answer("rev-parse", "--show-toplevel");
  }

  /** Nothing when `HEAD` is detached. */
  branch(): Promise<string | undefined> {
    return this.answer("branch", "--show-current").then((name) => name || undefined);
  }

  /** The id of the commit that a name stands for. */
  commit(name: string): Promise<string | undefined> {
    return this.answer("rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`);
  }

  async tracks(file: string): Promise<boolean> {
    return Boolean(await this.answer("ls-files", "--", `:(literal)${file}`));
  }

  blob(id: string): Promise<string> {
    return this.output("cat-file", "blob", id);
  }

  /** A blob as a checkout would write it to this file: after a filter such as git-crypt, and with its line ends. */
  async checkedOut(id: string, absolutePath: string): Promise<string> {
    const path = posix.relative((await this.top()) ?? this.cwd, absolutePath);
    return this.output("cat-file", "--filters", `--path=${path}`, id);
  }
}

/** git writes zeros for a side on which the file does not exist. */
export function blobId(id: string | undefined): string | undefined {
  return id && /[^0]/.test(id) ? id : undefined;
}
