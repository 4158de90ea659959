import { listOf } from "@nerviz/basics";
import type { Entry } from "../config-text.js";
import type { Survey } from "./survey.js";

/** With only these, an agent can neither write a file nor start something that does. */
const HARMLESS_TOOLS = [
  "Read",
  "Grep",
  "Glob",
  "LS",
  "LSP",
  "NotebookRead",
  "WebFetch",
  "WebSearch",
  "TodoWrite",
  "AskUserQuestion",
];
const MOST_NAMED = 8;

/** Only what cannot break anything is on. A guessed territory would stop a skill on its first day. */
export function proposeClasses({ skills, agents }: Survey): Entry[] {
  const withOnly = (allowed: readonly string[]): string[] => [
    ...new Set(
      agents.filter(({ tools }) => tools?.every((tool) => allowed.includes(tool))).map(({ name }) => name),
    ),
  ];
  const readers = withOnly(HARMLESS_TOOLS);
  const inspectors = withOnly([...HARMLESS_TOOLS, "Bash"]).filter((name) => !readers.includes(name));
  const others = agents.map(({ name }) => name).filter((name) => ![...readers, ...inspectors].includes(name));
  const proposals: Entry[] = [
    {
      key: "readers",
      value: { agents: readers, writeAllow: [] },
      comments: ["Their tools say that they only read."],
    },
    {
      key: "inspectors",
      value: { agents: inspectors, writeAllow: [] },
      comments: ["They have no file tool, but can write through Bash. This would stop that."],
      isOff: true,
    },
  ];
  const example: Entry = {
    key: "docs",
    value: { skills: ["write-docs"], writeAllow: ["docs/**"] },
    comments: [...named("Skills", skills), ...named("Agents", others)],
    isOff: true,
  };
  return [...proposals.filter((_, index) => [readers, inspectors][index]?.length), example];
}

/** A read-only class writes no file, but could still commit and push what is there. */
export function guardOptionsFor(classes: readonly Entry[]): object {
  const readOnly = classes.filter(({ isOff }) => !isOff).map(({ key }) => key);
  const rule = { run: ["git commit", "git push"], for: readOnly, reason: "Report it to your caller." };
  return readOnly.length > 0 ? { deny: [rule] } : {};
}

function named(kind: string, names: readonly string[]): string[] {
  return names.length > 0 ? [`${kind} in no class: ${listOf(names, MOST_NAMED)}`] : [];
}
