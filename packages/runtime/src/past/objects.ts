import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { decodeText } from "@nerviz/basics";

const MAX_BYTES = 16 * 1024 * 1024;

/** Reads git's objects through one process: a thousand commits have ten thousand. */
export class Objects {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly chunks: AsyncIterator<Buffer>;
  private rest: Buffer = Buffer.alloc(0);
  private latest: Promise<unknown> = Promise.resolve();

  constructor(root: string) {
    this.child = spawn("git", ["--no-optional-locks", "cat-file", "--batch"], {
      cwd: root,
      windowsHide: true,
    });
    // Either shows as the end of its output.
    for (const each of [this.child, this.child.stdin]) each.on("error", () => {});
    this.child.stderr.resume();
    this.chunks = this.child.stdout[Symbol.asyncIterator]();
  }

  /** Nothing for one over 16 MB. Throws for one that the repository lacks. */
  text(id: string): Promise<string | undefined> {
    const text = this.latest.then(() => this.read(id));
    this.latest = text.catch(() => {});
    return text;
  }

  close(): void {
    this.child.stdin.end();
  }

  private async read(id: string): Promise<string | undefined> {
    this.child.stdin.write(`${id}\n`);
    while (!this.rest.includes("\n")) this.rest = Buffer.concat([this.rest, await this.more()]);
    const size = Number(
      this.take(this.rest.indexOf("\n") + 1)
        .toString()
        .split(" ")[2],
    );
    if (Number.isNaN(size)) throw new Error(`git has no object ${id}. Fetch the whole history.`);
    const parts: Buffer[] = [];
    // A newline follows the content.
    for (let left = size + 1; left > 0; ) {
      if (this.rest.length === 0) this.rest = await this.more();
      const part = this.take(left);
      left -= part.length;
      if (size <= MAX_BYTES) parts.push(part);
    }
    return size <= MAX_BYTES ? decodeText(Buffer.concat(parts, size)) : undefined;
  }

  private take(most: number): Buffer {
    const part = this.rest.subarray(0, most);
    this.rest = this.rest.subarray(part.length);
    return part;
  }

  private async more(): Promise<Buffer> {
    const { done, value } = await this.chunks.next();
    if (done) throw new Error("git cat-file has ended.");
    return value;
  }
}
