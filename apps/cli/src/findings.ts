import { plural } from "@nerviz/basics/wording";
import { describeFinding, type Finding } from "@nerviz/core";
import { annotationsOf } from "./annotations.js";
import { EXIT, type ExitCode, type Invocation, JSON_FLAG } from "./command.js";
import { printable } from "./output.js";
import { sarifOf } from "./sarif.js";

export const FINDING_FLAGS = {
  ...JSON_FLAG,
  sarif: { type: "boolean", description: "Print SARIF 2.1.0, for code scanning." },
} as const;

export function printFindings(
  findings: readonly Finding[],
  mode: string,
  { flags, project }: Invocation,
): ExitCode {
  const data = flags.sarif ? sarifOf(findings, mode, project.root) : flags.json && { version: 1, findings };
  console.log(
    data
      ? JSON.stringify(data, null, 2)
      : printable([...annotationsOf(findings, project.root), textOf(findings)].join("\n")),
  );
  return findings.some(({ severity }) => severity === "error") ? EXIT.failed : EXIT.fine;
}

export function countsOf(findings: readonly Finding[]): string {
  const counts = ["error", "warning"].flatMap((kind) => {
    const { length } = findings.filter(({ severity }) => severity === kind);
    return length > 0 ? plural(length, kind) : [];
  });
  return counts.join(", ") || "No findings";
}

function textOf(findings: readonly Finding[]): string {
  const lines = findings.map(
    (finding) => `${finding.severity}: ${describeFinding(finding).replace(/\n\s*:*/g, "\n  ")}\n`,
  );
  return `${lines.join("")}${lines.length > 0 ? "\n" : ""}${countsOf(findings)}.`;
}
