// The values of a frontmatter. An entry of its own, since it loads a YAML parser.

import { attempt, type Fields, fieldsOf } from "@nerviz/basics";
import { parse, parseDocument } from "yaml";

/** Lenient about blank lines and comments before the block, and about YAML's other ending. */
const BLOCK = /^(?:\s|<!--(?:(?!-->)[\s\S])*-->)*---[ \t]*\n([\s\S]*?)\n(?:---|\.\.\.\s)/;
const OPTIONS = { uniqueKeys: false, logLevel: "silent" } as const;

/** As much as can be made out: empty where there is no frontmatter. */
export function fieldsIn(markdown: string): Fields {
  return splitFields(markdown).fields;
}

/** The fields, and all the text around them, with LF line ends. */
export function splitFields(markdown: string): { readonly fields: Fields; readonly rest: string } {
  const text = `${markdown.replace(/\r\n?/g, "\n")}\n`;
  const yaml = BLOCK.exec(text)?.[1] ?? "";
  const data = attempt(() => parseDocument(isYaml(yaml) ? yaml : repaired(yaml), OPTIONS).toJS());
  return { fields: fieldsOf(data), rest: text.replace(yaml, "") };
}

/** An agent's second try at what is no YAML: it quotes each top-level value that holds a sign of YAML's, and expands tabs. */
export function repaired(yaml: string): string {
  return yaml
    .replace(/^([a-zA-Z_-]+):[ \t]+(\S.*)$/gm, (line, key: string, value: string) => {
      const isWhole = /^(["']).*\1$/.test(value) || (/^\[.*\]$/.test(value) && isYaml(value));
      return isWhole || !/[{}[\]*&#!|>%@`]|: /.test(value) ? line : `${key}: ${JSON.stringify(value)}`;
    })
    .replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
}

function isYaml(text: string): boolean {
  // An alias with no anchor shows only when the data is made.
  return attempt(() => parse(text, { ...OPTIONS, logLevel: "error" })) !== undefined;
}

/** The frontmatter's `status`, in lower case and without the signs around it, as in `approved ✅`. */
export function statusOf(markdown: string | undefined): string | undefined {
  const status = Object.entries(fieldsIn(markdown ?? "")).find(
    ([key]) => key.toLowerCase() === "status",
  )?.[1];
  return typeof status === "string"
    ? status.replace(/^[^\p{L}\d]+|[^\p{L}\d]+$/gu, "").toLowerCase()
    : undefined;
}
