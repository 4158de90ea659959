import { type CommitEvent, describeFinding, type Finding, type Verdict, warn } from "@nerviz/core";
import { Git } from "@nerviz/git";
import { maskSecrets } from "@nerviz/secrets";
import type { TestsContext } from "../options.js";
import { editsOf, readEdits } from "./read.js";

/** With no run to show that it hides a failure, a weaker test is for the reviewer to weigh. */
export async function judgeDiff(
  { files, base }: CommitEvent,
  { run, root }: TestsContext,
): Promise<Verdict<"warn"> | undefined> {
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
        severity: "warning",
        path,
        message: maskSecrets(text),
      }),
    );
  return findings.length > 0
    ? warn(findings.map(describeFinding).join("\n"), { rule: "weakened-tests", findings })
    : undefined;
}
