// Hook processes run at once and may be killed at any instant, so state is never rewritten and needs no
// lock: each fact is one appended line. A snapshot of what the lines add up to keeps long sessions cheap.

import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { attempt, codeOf, pause, writeAtomically } from "@nerviz/basics";
import { appendRecord, readRecord, STATE_VERSION, saveRecord } from "@nerviz/basics/records";
import type { Store } from "@nerviz/core";
import {
  apply,
  emptyState,
  type Journal,
  type LogEntry,
  type State,
  type StateRecord,
} from "@nerviz/core/engine";
import { offer, useGrant } from "./allowances.js";
import { ensureWorkFolder, JOURNAL_FILE, LOG_FILE, sessionFolder } from "./folder.js";
import { removeExpiredSessions } from "./sessions.js";
import { openStore } from "./store.js";

const SNAPSHOT_AFTER_BYTES = 4096;
const NEWLINE = 0x0a;
/** How long another process gets to finish its line before the line counts as torn. */
const WAITS_MS = [1, 5, 25, 100];

interface Snapshot {
  /** How many bytes of the journal `state` stands for. */
  readonly offset: number;
  readonly state: State;
}

export class DiskJournal implements Journal {
  readonly folder: string;
  readonly state: State;
  saveError: unknown;
  private readonly file: string;
  private readonly snapshotFile: string;

  constructor(
    private readonly root: string,
    session: string,
  ) {
    this.folder = sessionFolder(root, session);
    this.file = `${this.folder}/${JOURNAL_FILE}`;
    this.snapshotFile = `${this.folder}/snapshot.json`;
    this.state = this.read();
  }

  prepare(): void {
    ensureWorkFolder(this.root);
  }

  record(record: StateRecord): void {
    if (record.type === "turn" && this.state.turn.id === undefined) removeExpiredSessions(this.root);
    apply(this.state, record);
    try {
      this.prepare();
      appendRecord(this.file, record);
    } catch (error) {
      this.saveError = error;
    }
  }

  storeOf(mode: string, onDamage: (key: string) => void): Store {
    return openStore(`${this.folder}/modes/${mode}`, onDamage);
  }

  offer(code: string, call: string): void {
    this.prepare();
    offer(this.folder, code, call);
  }

  useGrant(code: string): boolean {
    return useGrant(this.folder, code);
  }

  log(entry: LogEntry): void {
    appendRecord(join(this.folder, LOG_FILE), entry);
  }

  saveMessage(text: string): string {
    const file = join(this.folder, "messages", `${Date.now()}-${Math.random().toString(36).slice(2, 6)}.txt`);
    writeAtomically(file, `${text}\n`);
    return file;
  }

  private read(): State {
    try {
      const stored = readRecord<Snapshot>(this.snapshotFile);
      const snapshot = stored?.state?.threads && stored;
      const rest = snapshot && readFrom(this.file, snapshot.offset);
      if (snapshot && rest) return this.fold(snapshot, rest);
      const start = { offset: 0, state: emptyState() };
      return this.fold(start, readFrom(this.file, 0) ?? Buffer.alloc(0));
    } catch (error) {
      return { ...emptyState(), damaged: codeOf(error) !== "ENOENT" };
    }
  }

  private fold({ offset, state }: Snapshot, bytes: Buffer): State {
    for (const line of bytes.toString("utf8").split("\n")) {
      if (line !== "" && !tryApply(state, line)) state.damaged = true;
    }
    if (offset === 0 && bytes.length === 0) state.damaged = true;
    if (bytes.length > SNAPSHOT_AFTER_BYTES && bytes.at(-1) === NEWLINE) {
      // Without one, the journal gives the same state, only more slowly.
      attempt(() => saveRecord(this.snapshotFile, { offset: offset + bytes.length, state }));
    }
    return state;
  }
}

function tryApply(state: State, line: string): boolean {
  try {
    const record: StateRecord & { version: number } = JSON.parse(line);
    if (record.version !== STATE_VERSION) return false;
    apply(state, record);
    return true;
  } catch {
    return false;
  }
}

/** Nothing when the file is shorter than the offset. */
function readFrom(file: string, offset: number): Buffer | undefined {
  const descriptor = openSync(file, "r");
  try {
    for (let round = 0; ; round++) {
      const { size } = fstatSync(descriptor);
      if (size < offset) return undefined;
      const buffer = Buffer.allocUnsafe(size - offset);
      const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, offset));
      const isWhole = bytes.length === 0 ? offset > 0 : bytes.at(-1) === NEWLINE;
      const wait = WAITS_MS[round];
      if (isWhole || wait === undefined) return bytes;
      pause(wait);
    }
  } finally {
    closeSync(descriptor);
  }
}
