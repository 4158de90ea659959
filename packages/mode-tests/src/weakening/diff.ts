import { block, type CommitEvent, describeFinding, type Finding, type Verdict } from "@nerviz/core";
import { Git } from "@nerviz/git";
import { maskSecrets } from "@nerviz/secrets";
import type { TestsContext } from "../options.js";
import { editsOf, readEdits } from "./read.js";

/** With no run to show which edit hides a failure, only the plain ones count. */
export async function judgeDiff(
  { files, base }: CommitEvent,
  { run, root }: TestsContext,
): Promise<Verdict<"block"> | undefined> {
  const { signs } = await readEdits(
    await editsOf(await files()),
    new Git(run, root),
    ...(base ? [base] : []),
  );
  const findings = signs
    .filter(({ weight }) => weight === "plain")
    .map(
      ({ path, text }): Finding => ({
        rule: "weakened-tests",
        severity: "error",
        path,
        message: maskSecrets(text),
        fix: "Put it back. If it is meant, a reviewer lets it in with `--allow weakened-tests`.",
      }),
    );
  return findings.length > 0
    ? block(findings.map(describeFinding).join("\n"), { rule: "weakened-tests", findings })
    : undefined;
}
