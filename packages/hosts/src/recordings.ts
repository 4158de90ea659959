// Where each host keeps the conversations of a project.
import { createHash } from "node:crypto";
import { basename, join } from "node:path";
import { attempt, isFolder, isWithin, linesFrom, namesIn, walk } from "@nerviz/basics";
import type { Platform } from "@nerviz/core/engine";
import { clientFolder } from "./claude-code/folders.js";

/** A host says where it stood in one of its first rows. */
const FIRST_ROWS = 20;
/** A subagent's file is read with its session's. */
const OF_AN_AGENT = /(^|\/)(subagents|chats\/[^/]+)\//;

/** OpenCode keeps its own in a database, and Cursor's are not documented. */
export function recordingsOf(root: string, platform: Platform): string[] {
  const { env, home } = platform;
  const projects = join(clientFolder(platform), "projects");
  const slug = root.replace(/[^a-z0-9]/gi, "-").slice(0, 200);
  const folders = [
    ...namesIn(projects).flatMap((name) => (name.startsWith(slug) ? join(projects, name) : [])),
    join(env.CODEX_HOME || join(home, ".codex"), "sessions"),
    join(env.COPILOT_HOME || join(home, ".copilot"), "session-state"),
    join(env.GEMINI_CLI_HOME || home, ".gemini", "tmp"),
  ];
  const hash = createHash("sha256").update(root).digest("hex");
  const isOurs = (file: string): boolean =>
    isWithin(root, folderOfRecording(file) ?? "") || firstValueOf("projectHash", file) === hash;
  return folders.filter(isFolder).flatMap(recordingsIn).filter(isOurs);
}

/** A file, or the conversations under a folder. */
export function recordingsIn(path: string): string[] {
  if (!isFolder(path)) return [path];
  const names = walk(path, (name) => name !== ".git").files.filter(
    (name) => name.endsWith(".jsonl") && !OF_AN_AGENT.test(name),
  );
  return names
    .map((name) => join(path, name))
    .filter(isMainThread)
    .sort();
}

export function folderOfRecording(file: string): string | undefined {
  return firstValueOf("cwd", file);
}

/** Codex gives a subagent a file like any other. */
function isMainThread(file: string): boolean {
  const session = basename(file).startsWith("rollout-") ? firstValueOf("session_id", file) : undefined;
  return session === undefined || session === firstValueOf("id", file);
}

function firstValueOf(key: string, file: string): string | undefined {
  let rows = 0;
  return attempt(() => {
    for (const { bytes } of linesFrom(file, 0)) {
      const value = new RegExp(`"${key}": ?("(?:[^"\\\\]|\\\\.)*")`).exec(bytes.toString())?.[1];
      if (value || ++rows === FIRST_ROWS) return value && String(JSON.parse(value));
    }
    return undefined;
  });
}
