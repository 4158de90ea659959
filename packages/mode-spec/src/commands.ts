import type { CommandContext, Finding } from "@nerviz/core";
import { gapsBeforeImplemented } from "./completion.js";
import { isSpec, type Options } from "./options.js";
import { gapsBeforeApproval, type Spec } from "./readiness.js";
import { isApproved, isImplemented } from "./status.js";

/** A gap is an error only in a spec that claims to have none. */
export async function inspect(context: CommandContext<Options>): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const spec of await specsOf(context)) {
    const gaps = isApproved(spec.text)
      ? await gapsBeforeImplemented(spec, context)
      : gapsBeforeApproval(spec, context);
    findings.push(
      ...gaps.map((gap): Finding => (isImplemented(spec.text) ? gap : { ...gap, severity: "warning" })),
    );
  }
  return findings;
}

export async function specsOf({
  files,
  operands,
  options,
  locate,
  read,
}: CommandContext<Options>): Promise<Spec[]> {
  return (await files({ paths: operands }))
    .filter((path) => isSpec(path, options))
    .map((path) => ({ ...locate(path), text: read(path) ?? "" }));
}
