// The resident's threads. Each runs the launcher and judges one event at a time, so it can be ended alone.
import { Worker } from "node:worker_threads";
import type { Reply } from "@nerviz/core/engine";
import { type Job, THREAD_FLAG, type ThreadMessage } from "../hook/protocol.js";
import { endTree } from "../process/end-tree.js";

/** Most events are over in a millisecond, and a new thread takes forty. */
const PATIENCE_MS = 25;
const MAX_THREADS = 16;
const IDLE_MS = 30_000;
/** V8 would let it grow to 48 MB, for no gain in speed. */
const YOUNG_HEAP_MB = 8;

export interface Request extends Pick<Job, "input" | "args"> {
  answer(reply: Reply): void;
  /** There are no rules to run. */
  off(problem: string): void;
  /** Its thread died. */
  fail(problem: string): void;
}

type Waiting = Request & { readonly arrivedAt: number; readonly ticket: number };

interface Thread {
  readonly worker: Worker;
  /** The last request that had arrived when it was started. */
  readonly ticket: number;
  readonly programs: Set<number>;
  isReady: boolean;
  request?: Waiting;
  retirement?: NodeJS.Timeout;
}

export class Pool {
  private threads: Thread[] = [];
  private queue: Waiting[] = [];
  private tickets = 0;
  private impatience: NodeJS.Timeout | undefined;

  constructor(private readonly launcher: string) {
    this.start();
  }

  /** Gives the way to cancel it. */
  submit(request: Request): () => void {
    const waiting = { ...request, arrivedAt: Date.now(), ticket: ++this.tickets };
    this.queue.push(waiting);
    this.handOut();
    return () => {
      this.queue = this.queue.filter((each) => each !== waiting);
      for (const thread of this.threads) if (thread.request === waiting) this.end(thread);
      this.handOut();
    };
  }

  close(): void {
    for (const thread of this.threads) this.end(thread);
  }

  private handOut(): void {
    for (const thread of this.threads) {
      const request = thread.isReady && !thread.request ? this.queue.shift() : undefined;
      if (!request) continue;
      const { input, args, arrivedAt, ticket } = request;
      thread.request = request;
      clearTimeout(thread.retirement);
      thread.worker.postMessage({ input, args, arrivedAt, isFresh: ticket <= thread.ticket } satisfies Job);
    }
    clearTimeout(this.impatience);
    const [next] = this.queue;
    if (!next || this.threads.length >= MAX_THREADS || this.threads.some(({ isReady }) => !isReady)) return;
    const wait = this.threads.length === 0 ? 0 : next.arrivedAt + PATIENCE_MS - Date.now();
    if (wait > 0) this.impatience = setTimeout(() => this.start(), wait);
    else this.start();
  }

  private start(): void {
    const worker = new Worker(this.launcher, {
      argv: [THREAD_FLAG],
      execArgv: [],
      // Kept apart from the process's own, which carries the protocol.
      stdout: true,
      stderr: true,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    const thread: Thread = { worker, ticket: this.tickets, programs: new Set(), isReady: false };
    this.threads.push(thread);
    worker.on("message", (message) => this.hear(message, thread));
    worker.on("error", ({ message }) => this.lose(thread, message));
    worker.on("exit", () => this.lose(thread, "Its thread ended."));
  }

  private hear(message: ThreadMessage, thread: Thread): void {
    const { request, programs } = thread;
    const isOurs = this.threads.includes(thread);
    if (message.kind === "program") {
      if (!message.isRunning) programs.delete(message.pid);
      else if (isOurs) programs.add(message.pid);
      else endTree(message.pid);
      return;
    }
    if (!isOurs) return;
    Object.assign(thread, { isReady: true, request: undefined });
    if (message.kind === "stale" && request) this.queue.unshift(request);
    if (message.kind === "reply") request?.answer(message.reply);
    if (message.kind === "stale" || (message.kind === "reply" && message.isSpent)) this.end(thread);
    else if (thread !== this.threads[0]) thread.retirement = setTimeout(() => this.retire(thread), IDLE_MS);
    this.handOut();
  }

  private lose(thread: Thread, problem: string): void {
    if (!this.threads.includes(thread)) return;
    this.end(thread);
    thread.request?.fail(problem);
    // A later request may come after the install that was missing.
    const unserved = thread.isReady ? [] : this.queue.filter(({ ticket }) => ticket <= thread.ticket);
    this.queue = this.queue.filter((each) => !unserved.includes(each));
    for (const request of unserved) request.off(problem);
    this.handOut();
  }

  private retire(thread: Thread): void {
    if (thread !== this.threads[0]) this.end(thread);
  }

  private end(thread: Thread): void {
    this.threads = this.threads.filter((each) => each !== thread);
    clearTimeout(thread.retirement);
    for (const pid of thread.programs) endTree(pid);
    void thread.worker.terminate();
  }
}
