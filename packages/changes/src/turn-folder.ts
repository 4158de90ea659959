// A turn's folder holds a baseline for each tree, the log of its calls and stops, and what it inherited.

import { join } from "node:path";
import { digestOf } from "@nerviz/basics";
import { appendRecord, readRecords } from "@nerviz/basics/records";
import type { Journal, Tree } from "@nerviz/core/engine";
import type { EndedCall } from "./calls.js";

/** These modes are done with all that has changed so far: one agent's, or everyone's but those still running. */
export interface Pass {
  readonly modes: readonly string[];
  readonly only?: string;
  readonly except?: readonly string[];
}

export type TurnRecord = { readonly call: EndedCall } | { readonly pass: Pass };

export const BASELINE_PREFIX = "baseline-";

export function turnsFolder({ folder }: Pick<Journal, "folder">): string {
  return join(folder, "turns");
}

export function turnFolder(journal: Journal): string {
  return join(turnsFolder(journal), String(journal.state.turn.at));
}

export function baselineFile(turn: string, { folder }: Tree): string {
  return join(turn, `${BASELINE_PREFIX}${digestOf(folder)}.json`);
}

export function inheritedFile(turn: string): string {
  return join(turn, "inherited.json");
}

export function logInTurn(turn: string, record: TurnRecord): void {
  appendRecord(join(turn, "log.jsonl"), record);
}

export function readTurnLog(turn: string): TurnRecord[] {
  return readRecords(join(turn, "log.jsonl"));
}
