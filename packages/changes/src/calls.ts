// A call that may change files is a file of its own while it runs, and a line in its turn's log once it has ended.

import { rmSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "@nerviz/basics";
import { fileNameFor, readRecord, saveRecordInPlace } from "@nerviz/basics/records";
import type { Actor, WriteEvent } from "@nerviz/core";
import type { Scope } from "@nerviz/core/engine";
import type { GitSource } from "./git-source.js";
import type { Version } from "./versions.js";

/** The longest that the client lets a command run. */
export const LONGEST_CALL_MS: number = 10 * 60 * 1000;

export interface NamedWrite extends Pick<WriteEvent, "absolutePath" | "kind" | "names" | "step"> {
  /** The ctimes of the file and its folder before the call, which would otherwise hide an earlier author. */
  readonly earlier: readonly [file: number, folder: number];
  /** Only where there is no git to ask. */
  readonly before?: Version;
}

/** Stored as it is, so its keys keep their names. */
export interface OpenCall {
  readonly id: string;
  readonly agent: Actor["agent"];
  readonly scope: Scope;
  readonly start: number;
  readonly cwd: string;
  /** It may write files that it does not name, as a command or an MCP tool does. */
  readonly isShell: boolean;
  /** How it may put content from git into the working tree. */
  readonly brings?: GitSource;
  /** For a call that stashes or commits: the ctime of each dirty file, which a later pop or rebase would wipe out. */
  readonly dirty?: readonly (readonly [file: string, ctime: number])[];
  readonly mergesLocally?: boolean;
  readonly writes: readonly NamedWrite[];
}

export interface EndedCall extends OpenCall {
  readonly end: number;
}

export function openCall(session: string, call: OpenCall): void {
  saveRecordInPlace(fileOf(session, call.id), call);
}

/** Nothing when the call's start was not seen. */
export function closeCall(session: string, id: string): OpenCall | undefined {
  const call = readRecord<OpenCall>(fileOf(session, id));
  if (call) unlinkSync(fileOf(session, id));
  return call;
}

export function openCalls(session: string): OpenCall[] {
  const folder = join(session, "calls");
  return namesIn(folder).flatMap((name) => readRecord<OpenCall>(join(folder, name)) ?? []);
}

export function forgetCall(session: string, { id }: OpenCall): void {
  rmSync(fileOf(session, id), { force: true });
}

function fileOf(session: string, id: string): string {
  return join(session, "calls", `${fileNameFor(id)}.json`);
}
