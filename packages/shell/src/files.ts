import type { Kind } from "./disk.js";
import type { Findings } from "./findings.js";
import { LIMITS } from "./limits.js";
import { absolute, dirname, folderAt, isStream } from "./paths.js";
import { firstMark, isFound, isKnown, TOO_MANY } from "./text.js";
import type { Write } from "./types.js";

type Details = Omit<Write, "path" | "kind" | "step">;

/** Records what one command does to files. It takes paths as the command spells them, marks and all. */
export class Files {
  constructor(
    private readonly findings: Findings,
    readonly cwd: string | undefined,
    /** The command as written, to report what cannot be resolved. */
    private readonly source: string,
  ) {}

  /** The same command, working in another folder. */
  in(folder: string | undefined): Files {
    if (folder === undefined) return this;
    return new Files(this.findings, folderAt(folder, this.cwd, this.findings.places), this.source);
  }

  resolve(text: string): string | undefined {
    return text !== "" && isKnown(text) ? absolute(text, this.cwd, this.findings.places) : undefined;
  }

  kind(text: string): Kind {
    const path = this.resolve(text);
    return path === undefined ? undefined : this.findings.disk.kind(path);
  }

  text(text: string): string | undefined {
    const path = this.resolve(text);
    return path === undefined ? undefined : this.findings.disk.text(path);
  }

  read(text: string, copiedTo?: string): void {
    const found = isFound(text) ? this.searchIn(text) : undefined;
    const path = text === "-" ? undefined : this.resolve(found?.folder ?? text);
    if (path === undefined || isStream(path)) return;
    this.findings.reads.push({
      path,
      step: this.findings.programs.length,
      ...(copiedTo && { copiedTo }),
      ...(found && { names: found.names ?? ["*"] }),
    });
  }

  write(text: string, details?: Details): void {
    this.record(text, "write", { destroys: !details?.append, ...details });
  }

  /** Rewrites a file from its own content. */
  revise(text: string): void {
    this.record(text, "write");
  }

  /** For an operand in which `-` stands for standard output. */
  output(text: string): void {
    if (text !== "-") this.write(text);
  }

  /** Writes content that may be partly unknown. */
  fill(text: string, content: string, append: boolean): void {
    this.write(text, { ...(isKnown(content) && { text: content }), ...(append && { append }) });
  }

  /** Changes a file and leaves its content. */
  touch(text: string): void {
    this.fill(text, "", true);
  }

  delete(text: string, details?: Details): void {
    this.record(text, "delete", { destroys: !details?.moved, ...details });
  }

  mkdir(text: string): void {
    if (!this.kind(text)) this.record(text, "mkdir");
  }

  tree(text: string, details?: Details): void {
    this.record(text, "tree", details);
  }

  /** Fills a folder, which is made if it is missing. */
  unpack(text: string): void {
    if (isKnown(text)) this.mkdir(text);
    this.tree(text);
  }

  /** Changes a file, or some files in a folder. */
  edit(text: string): void {
    this.record(text, this.kind(text) === "folder" ? "tree" : "write");
  }

  unknown(): void {
    this.findings.addUnknown(this.source);
  }

  private record(text: string, kind: Write["kind"], details?: Details): void {
    // No file has the empty name, so the program fails.
    if (text === "") return;
    const path = this.resolve(text);
    this.findings.spend(0.1);
    if (path === undefined) this.recordUnresolved(text, kind === "delete" && details?.destroys === true);
    else if (!isStream(path))
      this.findings.writes.push({ path, kind, step: this.findings.programs.length, ...details });
  }

  /** For the name of a file that a search finds: where it looks, and for which names. */
  private searchIn(text: string): { folder: string; names: string[] | undefined } {
    const at = firstMark(text);
    const startsName = at === 0 || text[at - 1] === "/";
    const names = startsName ? this.findings.namesOf(text.charAt(at)) : undefined;
    return { folder: dirname(text.slice(0, at + 1)), names: names?.map((name) => name + text.slice(at + 1)) };
  }

  private recordUnresolved(text: string, destroys: boolean): void {
    if (isFound(text)) {
      const { folder, names } = this.searchIn(text);
      this.tree(folder, { ...(names && { names }), ...(destroys && { destroys }) });
      return;
    }
    this.unknown();
    if (!text.includes(TOO_MANY)) return;
    this.findings.problem ??= `It writes to more paths than are followed: ${LIMITS.words} for one word, ${LIMITS.rounds} in a loop.`;
  }
}
