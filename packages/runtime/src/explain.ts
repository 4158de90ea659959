import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Engine, type Judgement, judge, type ToolAction } from "@nerviz/core/engine";
import type { MadeUpCall } from "@nerviz/hosts/setup";
import { askGit } from "./ask-git.js";
import { liveEngine } from "./live.js";
import { storageOnDisk } from "./state/storage.js";

export interface Question {
  readonly call: MadeUpCall;
  readonly cwd: string;
  readonly as?: { readonly skill: string } | { readonly agent: string };
}

/** Judges a call that nobody made. Its state goes to a folder that is thrown away, and only judges run. */
export async function explain({ call, cwd, as }: Question, engine: Engine): Promise<Judgement> {
  const scratch = mkdtempSync(join(tmpdir(), "nerviz-dry-run-"));
  const modes = engine.plan.modes.flatMap((mode) =>
    mode.stage === "judge" ? { ...mode, allowable: false } : [],
  );
  const dry = liveEngine({
    ...engine,
    plan: { ...engine.plan, modes },
    storage: storageOnDisk(scratch),
    run: askGit,
    dryRun: true,
  });
  const agent = as && "agent" in as ? { type: as.agent } : undefined;
  const origin = { session: "explain", promptId: undefined, transcript: undefined, cwd, agent };
  const action: ToolAction =
    "command" in call
      ? { kind: "shell", command: call.command, dialect: "bash" }
      : { kind: "write", file: call.write, contentAfter: () => undefined };
  try {
    if (as && "skill" in as) await judge({ ...origin, kind: "skillTyped", skill: as.skill }, dry);
    return await judge({ ...origin, kind: "beforeTool", call: { id: "", tool: "", input: {}, action } }, dry);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
