import { pathToFileURL } from "node:url";
import type { Finding } from "@nerviz/core";
import { defaultSetup } from "@nerviz/hosts/setup";
import { VERSION } from "./version.js";

const BASE = "PROJECT";

export function sarifOf(findings: readonly Finding[], mode: string, root: string): object {
  const rules = [...new Set(findings.map(({ rule }) => rule))].map((id) => ({ id }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: `nerviz ${mode}`, version: VERSION, rules } },
        originalUriBaseIds: { [BASE]: { uri: pathToFileURL(`${root}/`).href } },
        results: findings.map(resultOf),
      },
    ],
  };
}

function resultOf({ rule, severity, path, line, message, fix }: Finding): object {
  // GitHub rejects the whole file for one result without a place.
  const uri = (path ?? defaultSetup.settings).split("/").map(encodeURIComponent).join("/");
  const physicalLocation = {
    artifactLocation: { uri, uriBaseId: BASE },
    region: line ? { startLine: line } : undefined,
  };
  return {
    ruleId: rule,
    level: severity,
    message: { text: fix ? `${message} ${fix}` : message },
    locations: [{ physicalLocation }],
  };
}
