// Each session appends to a file of its own, so two sessions never write the same one, and git has nothing to merge.

import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { decodeText, linesFrom, namesIn, parseVersioned, readText, writeAtomically } from "@nerviz/basics";
import type { ProjectContext } from "@nerviz/core";
import type { Options } from "../options.js";
import { type Details, noDetails, type Run, slugOf } from "../run.js";
import { lineFor, RunReader } from "./lines.js";
import { isDetails } from "./shape.js";

export const LEDGER_VERSION = 1;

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

  append(run: Run, earlier: Run | undefined): void {
    // For a session that goes on in a second branch.
    const attributes = join(this.folder, "ledger", ".gitattributes");
    if (!existsSync(attributes)) writeAtomically(attributes, "*.jsonl merge=union\n");
    const file = join(this.folder, "ledger", `${slugOf(run.session)}.jsonl`);
    // The leading newline keeps it apart from a torn line before it.
    appendFileSync(file, `\n${lineFor(run, existsSync(file) ? earlier : undefined)}\n`);
  }

  read(): Contents {
    const folder = join(this.folder, "ledger");
    const reader = new RunReader();
    for (const name of namesIn(folder).filter((each) => each.endsWith(".jsonl"))) {
      let number = 0;
      for (const { bytes } of linesFrom(`${folder}/${name}`, 0)) {
        const text = bytes.length > 0 ? decodeText(bytes).trim() : "";
        number++;
        if (text) reader.take(text, `${name}:${number}`);
      }
    }
    return { runs: reader.runs().sort((a, b) => a.start - b.start), unreadable: reader.unreadable };
  }

  fileOf({ id }: Run, ending: "json" | "md"): string {
    return join(this.folder, "runs", `${id}.${ending}`);
  }

  detailsOf(run: Run): Details {
    const details = parseVersioned(readText(this.fileOf(run, "json")), LEDGER_VERSION);
    return isDetails(details) ? details : noDetails();
  }
}
