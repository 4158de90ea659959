import { basename } from "node:path";
import { among } from "@nerviz/basics";
import { code } from "@nerviz/basics/wording";
import type { RunResult } from "@nerviz/core";
import { type Launch, NotStarted } from "@nerviz/core/engine";
import { startProgram } from "./live.js";

/** The questions that Nerviz's own reader puts to git. A verdict about unsaved work or a commit needs the answers. */
const GIT_QUESTIONS =
  "status log rev-parse rev-list ls-files ls-tree cat-file check-ignore diff-tree diff-index merge-base for-each-ref";

/** The `run` of a dry run. */
export async function askGit(argv: readonly string[], launch: Launch): Promise<RunResult> {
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
