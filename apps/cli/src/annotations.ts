// GitHub shows a finding beside its line when a step prints it as a workflow command.
import { relative, resolve } from "node:path";
import type { Finding } from "@nerviz/core";

export function annotationsOf(findings: readonly Finding[], root: string): string[] {
  const { GITHUB_ACTIONS, GITHUB_WORKSPACE = root } = process.env;
  if (GITHUB_ACTIONS !== "true") return [];
  return findings.map(({ rule, severity, path, line, message, fix }) => {
    const file = path && relative(GITHUB_WORKSPACE, resolve(root, path)).replaceAll("\\", "/");
    const properties = Object.entries({ file, line, title: rule }).flatMap(([key, value]) =>
      value ? `${key}=${escaped(String(value), /[%\r\n:,]/g)}` : [],
    );
    return `::${severity} ${properties.join()}::${escaped([message, fix ?? []].flat().join("\n"), /[%\r\n]/g)}`;
  });
}

function escaped(text: string, signs: RegExp): string {
  return text.replace(signs, encodeURIComponent);
}
