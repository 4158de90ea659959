import { digestOf } from "@nerviz/basics";
import type { Finding } from "@nerviz/core";
import { maskSecrets } from "@nerviz/secrets";
import type { Fault } from "@nerviz/toolchains";
import { excusedAt } from "@nerviz/toolchains/exceptions";

export function findingOf({ path, line, code, text, file, message }: Fault): Finding {
  return {
    rule: code ?? "lint",
    severity: "error",
    path,
    line,
    message: maskSecrets(code ? text.slice(code.length + 2) : text),
    fingerprint: digestOf(file + message),
  };
}

/** The id by which a `nerviz-allow` comment excuses a fault. It may have more or less of the rule's prefix. */
export function excuseOf({ line = 0, code = "lint" }: Fault, text: string | undefined): string | undefined {
  const lastPart = (id: string): string => id.replace(/.*[/:]/, "");
  if (!text?.includes("nerviz-allow ")) return undefined;
  return excusedAt(text.split("\n"), line).find((id) => lastPart(id) === lastPart(code));
}
