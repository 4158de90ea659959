import type { Finding } from "@nerviz/core";

/** A finding, before it is given its file. */
export interface Fault extends Required<Omit<Finding, "path" | "fingerprint">> {
  /** Tells it from another with the same message. It is never shown or stored. */
  readonly evidence?: string;
}

export function error(rule: string, line: number, message: string, fix: string): Fault {
  return { rule, severity: "error", line, message, fix };
}

export function warning(rule: string, line: number, message: string, fix: string): Fault {
  return { rule, severity: "warning", line, message, fix };
}

/** Adds what the client does about them to the messages of the errors. */
export function withConsequence(consequence: string, faults: readonly Fault[]): Fault[] {
  return faults.map((fault) =>
    fault.severity === "error" && fault.rule !== "misspelled-key"
      ? { ...fault, message: `${fault.message} ${consequence}` }
      : fault,
  );
}

export function findingsIn(path: string, faults: readonly Fault[]): Finding[] {
  return [...faults]
    .sort((a, b) => a.line - b.line)
    .map(({ rule, severity, line, message, fix }) => ({ rule, severity, path, line, message, fix }));
}

export function isError({ severity }: Pick<Finding, "severity">): boolean {
  return severity === "error";
}
