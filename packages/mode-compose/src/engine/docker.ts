// Every call to Docker. All of them only read.

import type { ProjectContext, RunResult } from "@nerviz/core";
import { shownLines } from "@nerviz/secrets";
import type { StackFiles } from "../stack/find.js";

const CALL_SECONDS = 8;
const LOG_LINES = 10;
const NO_PLUGIN = /not a docker command|unknown command|unknown (shorthand )?flag/;

export class Docker {
  private program = ["docker", "compose"];

  constructor(
    private readonly stack: StackFiles,
    private readonly context: Pick<ProjectContext, "run"> & { secondsLeft?(): number },
  ) {}

  /** As a person would type it. */
  get composeCommand(): string {
    const words = [...this.program, ...this.stack.flags];
    return words.map((word) => (/^[\w./-]+$/.test(word) ? word : JSON.stringify(word))).join(" ");
  }

  /** Where `docker` has no Compose plugin, the program of its own is used from here on. */
  async listOwn(): Promise<RunResult> {
    const args = [...this.stack.flags, "ps", "-a", "--format", "json"];
    const plugin = await this.run("docker", "compose", ...args);
    if (plugin.status !== "missing" && !(plugin.status === "failed" && NO_PLUGIN.test(plugin.stderr)))
      return plugin;
    this.program = ["docker-compose"];
    return this.run(...this.program, ...args);
  }

  listRunning(): Promise<RunResult> {
    return this.run("docker", "ps", "--format", "{{json .}}");
  }

  /** Nothing if Docker does not say. */
  async ranOutOfMemory(container: string): Promise<boolean | undefined> {
    const { stdout } = await this.run(
      "docker",
      "container",
      "inspect",
      "--format",
      "{{.State.OOMKilled}}",
      "--",
      container,
    );
    return { true: true, false: false }[stdout.trim()];
  }

  async lastLogLines(service: string): Promise<string[]> {
    const args = ["logs", "--no-color", "--no-log-prefix", "--tail", String(LOG_LINES), "--", service];
    const { status, stdout } = await this.run(...this.program, ...this.stack.flags, ...args);
    return status === "ok" ? shownLines(stdout, "last", LOG_LINES) : [];
  }

  private run(...argv: string[]): Promise<RunResult> {
    // Half of what is left, so that a hung daemon is reported as that, and never as a mode that failed.
    const timeoutSeconds = Math.min(
      CALL_SECONDS,
      (this.context.secondsLeft?.() ?? Number.POSITIVE_INFINITY) / 2,
    );
    return this.context.run(argv, { cwd: this.stack.root, timeoutSeconds });
  }
}
