import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Config } from "@nerviz/core";
import { defaultSetup } from "@nerviz/hosts/setup";
import { ROUND, type Subject } from "./measure.js";

/** A built git project, as a user would have it. */
export class Project {
  constructor(
    readonly root: string,
    config: Config,
    files: Readonly<Record<string, string>> = {},
    buildFlags: readonly string[] = [],
  ) {
    const all = {
      "package.json": "{}",
      ".gitignore": "node_modules",
      "nerviz.config.ts": `import { defineConfig } from "nerviz";\nexport default defineConfig(${JSON.stringify(config)});`,
      ...files,
    };
    for (const [name, content] of Object.entries(all)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), content);
    }
    this.install();
    this.run(process.execPath, ["node_modules/nerviz/dist/cli/bin/nerviz.js", "build", ...buildFlags]);
    this.run("git", ["init", "--quiet"]);
    this.run("git", ["add", "--all"]);
    this.run("git", [
      "-c",
      "user.name=bench",
      "-c",
      "user.email=bench@example.com",
      "-c",
      "gc.auto=0",
      "commit",
      "--quiet",
      "-m",
      "start",
    ]);
  }

  event(session: string, event: string, fields: object): Subject {
    const payload = {
      session_id: session,
      prompt_id: "1",
      cwd: this.root,
      hook_event_name: event,
      ...fields,
    };
    const [, ...args] = defaultSetup.standIn.command(this.root) ?? [];
    return { args, cwd: this.root, input: JSON.stringify(payload) };
  }

  call(session: string, tool: string, input: object): Subject {
    return this.event(session, "PreToolUse", {
      tool_name: tool,
      tool_input: input,
      tool_use_id: `toolu_${ROUND}`,
    });
  }

  write(session: string, path: string, content = "text\n"): Subject {
    return this.call(session, "Write", { file_path: join(this.root, path), content });
  }

  /** The event that ends a call. The one that starts it is sent before each run, off the clock. */
  after(call: Subject): Subject {
    const input = JSON.stringify({
      ...JSON.parse(call.input ?? ""),
      hook_event_name: "PostToolUse",
      tool_response: {},
      duration_ms: 5,
    });
    return {
      ...call,
      input,
      prepare: (round) => this.send({ ...call, input: call.input?.replaceAll(ROUND, round) }),
    };
  }

  /** Sends an event once, to bring a session to the state that is to be measured. */
  send({ args, input }: Subject): void {
    this.run(process.execPath, args, input);
  }

  /** As from the git URL. A linked workspace would have the hook watch each of its files. */
  private install(): void {
    const folder = join(this.root, "node_modules/nerviz");
    for (const name of ["package.json", "dist"]) cpSync(name, join(folder, name), { recursive: true });
    symlinkSync(resolve("node_modules"), join(folder, "node_modules"), "junction");
  }

  private run(program: string, args: readonly string[], input?: string): void {
    execFileSync(program, args, { cwd: this.root, input, stdio: "pipe" });
  }
}
