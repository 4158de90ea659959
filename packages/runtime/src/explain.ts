import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { among } from "@nerviz/basics";
import { code } from "@nerviz/basics/wording";
import type { RunResult } from "@nerviz/core";
import {
  type Engine,
  type Judgement,
  judge,
  type Launch,
  NotStarted,
  type ToolAction,
} from "@nerviz/core/engine";
import type { MadeUpCall } from "@nerviz/hosts/setup";
import { liveEngine, startProgram } from "./live.js";
import { storageOnDisk } from "./state/storage.js";

export interface Question {
  readonly call: MadeUpCall;
  readonly cwd: string;
  readonly as?: { readonly skill: string } | { readonly agent: string };
}

/** The questions that Nerviz's own reader puts to git. A verdict about unsaved work or a commit needs the answers. */
const GIT_QUESTIONS =
  "status log rev-parse rev-list ls-files ls-tree cat-file check-ignore diff-tree diff-index merge-base for-each-ref";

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

async function askGit(argv: readonly string[], launch: Launch): Promise<RunResult> {
  const [program, flag, ...words] = argv;
  const asks =
    among(GIT_QUESTIONS, words[0]) ||
    /^(branch --show-current|stash list|worktree list)\b/.test(words.join(" "));
  const writes = words.some((word) => word.startsWith("--output"));
  if (program === "git" && flag === "--no-optional-locks" && asks && !writes)
    return startProgram(argv, launch);
  throw new NotStarted(
    `It would go on to run ${code(basename(program ?? ""))}, which a dry run does not start.`,
  );
}
