// Becomes .claude/hooks/nerviz.cjs. Users commit it, so it does little and should hardly ever change.

import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { runInThisContext } from "node:vm";
import { messageOf } from "@nerviz/basics";
import { replyWhenOff } from "@nerviz/hosts/fallback";
import { readInput, writeReply } from "../process/stdio.js";
import {
  CACHE_FOLDER,
  type LauncherManifest,
  MANIFEST_FILE,
  type Open,
  type OpenCache,
  THREAD_FLAG,
} from "./protocol.js";

// Not __dirname, which would follow a symlinked .claude folder out of the project.
const root = resolve(process.argv[1] ?? "", "../../..");
let lastRefresher = "";

async function main(): Promise<void> {
  const input = readInput();
  try {
    await withCache((cache, problem) => cache.run(input, problem));
  } catch (error) {
    writeReply(replyWhenOff(input, messageOf(error), process.argv.slice(2)));
  }
}

async function withCache(use: (cache: OpenCache, problem?: string) => Promise<void>): Promise<void> {
  const cache = openCache();
  if (cache?.isCurrent()) return use(cache);
  const problem = rebuild();
  const rebuilt = openCache();
  if (!rebuilt) throw new Error(problem ?? "Its cache cannot be read. Run `npx nerviz build`.");
  return use(rebuilt, problem);
}

function openCache(): OpenCache | undefined {
  try {
    const manifest: LauncherManifest = JSON.parse(
      readFileSync(resolve(root, CACHE_FOLDER, MANIFEST_FILE), "utf8"),
    );
    lastRefresher = manifest.refresher;
    const loader = { exports: {} as { open: Open } };
    runInThisContext(`(function (module, require) {${manifest.loader}\n})`)(loader, require);
    return loader.exports.open(manifest as never, { root, require, rebuild });
  } catch {
    return undefined;
  }
}

function rebuild(): string | undefined {
  const refresher = findRefresher();
  if (!refresher) return "Nerviz is not installed. Run `npm install`, or your package manager's equivalent.";
  const { spawnSync } = require("node:child_process") as typeof import("node:child_process");
  const { status, stderr, error } = spawnSync(process.execPath, [refresher, root], {
    cwd: root,
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
    timeout: 25_000,
    killSignal: "SIGKILL",
  });
  if (status === 0) return undefined;
  return `The rebuild failed: ${error?.message ?? stderr.trim().slice(-500)}\nRun \`npx nerviz build\` to see more.`;
}

function findRefresher(): string | undefined {
  try {
    return require.resolve("nerviz/refresh", { paths: [root] });
  } catch {
    return existsSync(lastRefresher) ? lastRefresher : undefined;
  }
}

void (process.argv[2] === THREAD_FLAG ? withCache((cache, problem) => cache.reside(problem)) : main());
