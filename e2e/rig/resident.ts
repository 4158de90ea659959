// A built project with its resident, and sessions that reach it as the client would.
import { readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Config } from "@nerviz/core";
import type { Reply } from "@nerviz/core/engine";
import { defaultSetup, fieldsOfPayload, ResidentClient, replyOfText } from "@nerviz/hosts/setup";
import type { TestContext } from "vitest";
import { Client, runLauncher } from "../../packages/testing/src/client.js";
import { type Files, writeFiles } from "../../packages/testing/src/files.js";
import { Session } from "../../packages/testing/src/session.js";
import { commitAll, run, scratchFolder } from "./scratch.js";

export interface Built {
  readonly root: string;
  readonly resident: ResidentClient;
  nerviz(...args: string[]): string;
  /** `through` stands between the client and the resident. */
  session(through?: (call: (signal?: AbortSignal) => Promise<Reply>) => Promise<Reply>): Session;
}

export function built(context: TestContext, config: Config, files: Files = {}, flags: string[] = []): Built {
  const base = scratchFolder(context);
  const root = join(base, "my project");
  writeFiles(root, {
    "package.json": {},
    ".gitignore": "node_modules",
    ...files,
    "nerviz.config.json": config,
  });
  symlinkSync(resolve("node_modules"), join(root, "node_modules"), "junction");
  const nerviz = (...args: string[]): string =>
    run(root, process.execPath, resolve("apps/cli/bin/nerviz.js"), ...args);
  nerviz("build", ...flags);
  commitAll(root);
  const resident = new ResidentClient(defaultSetup.residentCommand(root) ?? [], root);
  context.onTestFinished(() => resident.close());
  const { hooks } = JSON.parse(readFileSync(join(root, defaultSetup.settings), "utf8"));
  return {
    root,
    resident,
    nerviz,
    session(through = (call) => call()) {
      const deliver = (input: string): Promise<Reply> => {
        const payload = JSON.parse(input);
        if (hooks[payload.hook_event_name][0].hooks[0].type !== "mcp_tool") return runLauncher(root, input);
        return through((signal) => resident.call(fieldsOfPayload(payload), signal).then(replyOfText));
      };
      const wiring = { hooks: () => hooks, standIn: defaultSetup.standIn, deliver };
      return new Session(new Client(root, join(base, "transcripts"), wiring));
    },
  };
}
