import { digestOf } from "@nerviz/basics";
import { block, describeFinding, type Finding, type Verdict } from "@nerviz/core";

export function fingerprinted(finding: Finding): Finding {
  return { ...finding, fingerprint: digestOf(`${finding.path} ${finding.rule} ${finding.message}`) };
}

export function refusal(heading: string, errors: readonly Finding[]): Verdict<"block"> {
  return block(listed(heading, errors), { rule: "client-files", findings: errors.map(fingerprinted) });
}

export function listed(heading: string, findings: readonly Finding[]): string {
  return [heading, ...findings.map(describeFinding)].join("\n");
}
