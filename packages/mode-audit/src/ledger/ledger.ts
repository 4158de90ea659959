// Each session appends to a file of its own, so two sessions never write the same one, and git has nothing to merge.

import { appendFileSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseVersioned, readText, writeAtomically } from "@nerviz/basics";
import type { ProjectContext } from "@nerviz/core";
import type { Options } from "../options.js";
import { type Details, noDetails, type Run, slugOf } from "../run.js";
import { isDetails, isRun } from "./shape.js";

export const LEDGER_VERSION = 1;
/** How our own lines start. It lets the reader pass over a superseded line without parsing it. */
const HEAD = /^\{"version":1,"revision":(\d+),"id":"([\w-]+)"/;

export interface Contents {
  /** Oldest first. */
  readonly runs: Run[];
  /** The files and lines that are damaged, or of a newer version. */
  readonly unreadable: string[];
}

export class Ledger {
  readonly folder: string;

  constructor({ options, locate }: ProjectContext<Options>) {
    this.folder = locate(options.dir).absolutePath;
  }

  append(run: Run): void {
    // For a session that goes on in a second branch.
    const attributes = join(this.folder, "ledger", ".gitattributes");
    if (!existsSync(attributes)) writeAtomically(attributes, "*.jsonl merge=union\n");
    const { revision, id, ...rest } = run;
    const line = JSON.stringify({ version: LEDGER_VERSION, revision, id, ...rest });
    // The leading newline keeps it apart from a torn line before it.
    appendFileSync(join(this.folder, "ledger", `${slugOf(run.session)}.jsonl`), `\n${line}\n`);
  }

  read(): Contents {
    const folder = join(this.folder, "ledger");
    const runs = new Map<string, Run>();
    const unreadable: string[] = [];
    for (const name of existsSync(folder) ? readdirSync(folder) : []) {
      if (!name.endsWith(".jsonl")) continue;
      const lines = readText(`${folder}/${name}`)?.split("\n");
      if (!lines) unreadable.push(name);
      for (let index = (lines?.length ?? 0) - 1; index >= 0; index--) {
        if (!take(lines?.[index]?.trim() ?? "", runs)) unreadable.push(`${name}:${index + 1}`);
      }
    }
    return { runs: [...runs.values()].sort((a, b) => a.start - b.start), unreadable };
  }

  fileOf({ id }: Run, ending: "json" | "md"): string {
    return join(this.folder, "runs", `${id}.${ending}`);
  }

  detailsOf(run: Run): Details {
    const details = parseVersioned(readText(this.fileOf(run, "json")), LEDGER_VERSION);
    return isDetails(details) ? details : noDetails();
  }
}

/** False for a line that cannot be read. */
function take(line: string, runs: Map<string, Run>): boolean {
  const isNewer = (id: string, revision: number): boolean => revision > (runs.get(id)?.revision ?? -1);
  const [, revision, id] = HEAD.exec(line) ?? [];
  if (line === "" || (id && !isNewer(id, Number(revision)))) return true;
  const run = parseVersioned(line, LEDGER_VERSION);
  if (!isRun(run)) return false;
  if (isNewer(run.id, run.revision)) runs.set(run.id, run);
  return true;
}
