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

  /** Where `dir` lies in this checkout. A linked worktree may hold runs of its own there. */
  private readonly local: string;

  constructor({ options, locate, mainRoot }: ProjectContext<Options>) {
    const { path, absolutePath } = locate(options.dir);
    // Git ignores the work folder, so what a linked worktree kept there would be deleted with it.
    this.folder = path.startsWith(".nerviz/") ? locate(`${mainRoot()}/${path}`).absolutePath : absolutePath;
    this.local = absolutePath;
  }

  append(run: Run, earlier: Run | undefined): void {
    // Nerviz may never have run in the main checkout.
    const ignore = join(this.folder, ".gitignore");
    if (this.folder !== this.local && !existsSync(ignore)) writeAtomically(ignore, "*\n");
    // For a session that goes on in a second branch.
    const attributes = join(this.folder, "ledger", ".gitattributes");
    if (!existsSync(attributes)) writeAtomically(attributes, "*.jsonl merge=union\n");
    const file = join(this.folder, "ledger", `${slugOf(run.session)}.jsonl`);
    // The leading newline keeps it apart from a torn line before it.
    appendFileSync(file, `\n${lineFor(run, existsSync(file) ? earlier : undefined)}\n`);
  }

  read(): Contents {
    const files = [...new Set([this.local, this.folder])].flatMap((folder) =>
      namesIn(join(folder, "ledger")).map((name) => ({ name, file: join(folder, "ledger", name) })),
    );
    const reader = new RunReader();
    for (const { name, file } of files.filter((each) => each.name.endsWith(".jsonl"))) {
      let number = 0;
      for (const { bytes } of linesFrom(file, 0)) {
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
    const text = readText(this.fileOf(run, "json")) ?? readText(join(this.local, "runs", `${run.id}.json`));
    const details = parseVersioned(text, LEDGER_VERSION);
    return isDetails(details) ? details : noDetails();
  }
}
