// Hook processes run at once and may be killed at any instant, so state is never rewritten and needs no
// lock: each fact is one appended line. A snapshot of what the lines add up to keeps long sessions cheap.

import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { attempt, codeOf } from "@nerviz/basics";
import { pause } from "../process/stdio.js";
import { ensureWorkFolder } from "../work-folder.js";
import { JOURNAL_FILE, STATE_VERSION, sessionFolder } from "./folder.js";
import { appendRecord, readRecord, saveRecord } from "./records.js";
import { apply, emptyState, type State, type StateRecord } from "./state.js";

const SNAPSHOT_AFTER_BYTES = 4096;
const NEWLINE = 0x0a;
/** How long another process gets to finish its line before the line counts as torn. */
const WAITS_MS = [1, 5, 25, 100];

interface Snapshot {
  /** How many bytes of the journal `state` stands for. */
  readonly offset: number;
  readonly state: State;
}

export class Journal {
  readonly folder: string;
  readonly state: State;
  /** Why the latest record was not saved. It still counts in this process. */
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

  record(record: StateRecord): void {
    apply(this.state, record);
    try {
      ensureWorkFolder(this.root);
      appendRecord(this.file, record);
    } catch (error) {
      this.saveError = error;
    }
  }

  private read(): State {
    try {
      const snapshot = this.readSnapshot();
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
      this.saveSnapshot({ offset: offset + bytes.length, state });
    }
    return state;
  }

  private readSnapshot(): Snapshot | undefined {
    const snapshot = readRecord<Snapshot>(this.snapshotFile);
    return snapshot?.state?.threads && snapshot;
  }

  private saveSnapshot(snapshot: Snapshot): void {
    // Without one, the journal gives the same state, only more slowly.
    attempt(() => saveRecord(this.snapshotFile, snapshot));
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
