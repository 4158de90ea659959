// Writes a config for people to read: with comments, and with short values on one line.

import { indented } from "@nerviz/basics/wording";
import { JSON_SCHEMA_FILE } from "@nerviz/compiler";
import { defaultSetup } from "@nerviz/hosts/setup";
import { stringify } from "yaml";
import { inline, keyOf, membersOf } from "./inline.js";

export type ConfigFormat = "ts" | "yaml";

export interface Entry {
  readonly key: string;
  readonly value: unknown;
  readonly comments?: readonly string[];
  /** Written as a comment, for the user to switch on. */
  readonly isOff?: boolean;
}

export interface ConfigText {
  readonly heading: readonly string[];
  readonly hosts?: readonly string[];
  readonly transport?: Entry;
  readonly classes: readonly Entry[];
  readonly modes: readonly Entry[];
}

interface Syntax {
  readonly comment: string;
  readonly depth: string;
  entry(key: string, value: unknown): string;
  frame(heading: string, top: string, classes: string, modes: string): string;
}

const WIDTH = 110;
const CLASSES = "A class lists skills or agents, and where they may write. Those in no class have no limit.";

const SYNTAXES: Readonly<Record<ConfigFormat, Syntax>> = {
  ts: {
    comment: "//",
    depth: "    ",
    entry: (key, value) => `${wrapped(`${keyOf(key)}: `, value, 4)},`,
    frame: (heading, top, classes, modes) =>
      `${heading}import { defineConfig } from "nerviz";\n\nexport default defineConfig({\n${indented(top)}  // ${CLASSES}\n  classes: {\n${classes}  },\n  modes: {\n${modes}  },\n});\n`,
  },
  yaml: {
    comment: "#",
    depth: "  ",
    entry(key, value) {
      const line = `${keyOf(key)}: ${inline(value)}`;
      return line.length + 2 <= WIDTH
        ? line
        : stringify({ [key]: value }, { lineWidth: WIDTH - 2, aliasDuplicateObjects: false }).trimEnd();
    },
    frame: (heading, top, classes, modes) =>
      `# yaml-language-server: $schema=${JSON_SCHEMA_FILE}\n${heading}\n${top && `${top}\n`}# ${CLASSES}\nclasses:\n${classes}\nmodes:\n${modes}`,
  },
};

export function renderConfig(
  { heading, hosts = [], transport, classes, modes }: ConfigText,
  format: ConfigFormat,
): string {
  const { comment, depth, entry, frame } = SYNTAXES[format];
  // A name from a file must not end its comment and become code.
  const commented = (text: string): string => `${comment} ${text.replace(/[\p{Cc}\u2028\u2029]/gu, " ")}`;
  const linesOf = ({ key, value, comments = [], isOff }: Entry): string[] => [
    ...comments.map(commented),
    ...entry(key, value)
      .split("\n")
      .map((line) => (isOff ? commented(line) : line)),
  ];
  const block = (entries: readonly Entry[], indent = depth): string =>
    entries
      .flatMap(linesOf)
      .map((line) => `${indent}${line}\n`)
      .join("");
  return frame(
    heading.map((line) => `${commented(line)}\n`).join(""),
    block(
      [
        hosts.every((id) => id === defaultSetup.id) ? [] : { key: "hosts", value: hosts },
        transport ?? [],
      ].flat(),
      "",
    ),
    block(classes),
    block(modes),
  );
}

function wrapped(start: string, value: unknown, column: number): string {
  const line = start + inline(value);
  if (column + line.length < WIDTH || typeof value !== "object" || value === null) return line;
  const members = membersOf(value).map(([key, each]) => indented(`${wrapped(key, each, column + 2)},`));
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  return [start + open, ...members, close].join("\n");
}
