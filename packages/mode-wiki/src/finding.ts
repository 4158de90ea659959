import type { Finding } from "@nerviz/core";

export function error(rule: string, path: string, message: string, fix: string, line?: number): Finding {
  return { rule, severity: "error", path, line, message, fix };
}

/** Work that is yet to be done. */
export function warning(...parts: Parameters<typeof error>): Finding {
  return { ...error(...parts), severity: "warning" };
}
