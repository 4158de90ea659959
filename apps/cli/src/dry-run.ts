import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Explanation, explain, type Question, type Runtime } from "@nerviz/core/internal";

/** Judges a call that nobody made, and leaves no trace of it. */
export async function dryRun(question: Question, runtime: Runtime): Promise<Explanation> {
  const scratch = mkdtempSync(join(tmpdir(), "nerviz-dry-run-"));
  try {
    return await explain(question, runtime, scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
