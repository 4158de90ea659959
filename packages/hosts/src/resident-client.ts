// The client's side of the resident. It is copied into OpenCode's plugin, and `doctor` and the tester use it too.
import { type ChildProcess, spawn } from "node:child_process";
import { createInterface } from "node:readline";

interface Answer {
  readonly id: number;
  readonly result?: { readonly content: readonly { readonly text: string }[] };
  readonly error?: { readonly message: string };
}

export class ResidentClient {
  private running:
    | { readonly child: ChildProcess; readonly waiting: Map<number, (answer: Answer) => void> }
    | undefined;
  private lastId = 0;

  constructor(
    private readonly command: readonly string[],
    private readonly cwd: string,
  ) {}

  get pid(): number | undefined {
    return this.running?.child.pid;
  }

  /** Starts the resident if it is not running. Throws if it ends before it has answered. */
  async call(fields: object, signal?: AbortSignal): Promise<string> {
    this.running ??= this.start();
    const { child, waiting } = this.running;
    const id = ++this.lastId;
    const send = (message: object): unknown =>
      child.stdin?.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
    const { result, error } = await new Promise<Answer>((settle) => {
      waiting.set(id, settle);
      signal?.addEventListener("abort", () => {
        send({ method: "notifications/cancelled", params: { requestId: id } });
        settle({ id, error: { message: "The call was cancelled." } });
      });
      send({ id, method: "tools/call", params: { name: "judge", arguments: fields } });
    });
    waiting.delete(id);
    if (!result) throw new Error(error?.message);
    return result.content[0]?.text ?? "";
  }

  /** Settles once the resident has gone. */
  async close(): Promise<void> {
    const child = this.running?.child;
    if (child) await new Promise((closed) => child.on("close", closed).stdin?.end());
  }

  private start(): NonNullable<ResidentClient["running"]> {
    const [program = "", ...args] = this.command;
    const child = spawn(program, args, {
      cwd: this.cwd,
      stdio: ["pipe", "pipe", "ignore"],
      windowsHide: true,
    });
    const waiting = new Map<number, (answer: Answer) => void>();
    const fail = (message: string): void => {
      if (this.running?.child === child) this.running = undefined;
      for (const [id, settle] of waiting) settle({ id, error: { message } });
    };
    child.stdin.on("error", () => {});
    child.on("error", ({ message }) => fail(message)).on("close", () => fail("The resident has ended."));
    createInterface({ input: child.stdout }).on("line", (line) => {
      try {
        const answer: Answer = JSON.parse(line);
        waiting.get(answer.id)?.(answer);
      } catch {
        // A mode wrote to the pipe, and an answer may be lost in its text.
        child.kill();
      }
    });
    return { child, waiting };
  }
}
