import type { Fields } from "@nerviz/basics";
import { listOf } from "@nerviz/basics/wording";
import type { ListedAgent } from "@nerviz/hosts/setup";
import type { Entry } from "../config-text.js";
import type { Survey } from "./survey.js";

const MOST_NAMED = 8;

/** Only what cannot break anything is on. A guessed territory would stop a skill on its first day. */
export function proposeClasses({ skills, agents }: Survey): Entry[] {
  const thatCan = (ability: ListedAgent["can"]): string[] => [
    ...new Set(agents.flatMap(({ name, can }) => (can === ability ? name : []))),
  ];
  const [readers, inspectors, others] = [thatCan("read"), thatCan("run commands"), thatCan("anything")];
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
export function guardOptionsFor(classes: readonly Entry[]): Fields {
  const readOnly = classes.filter(({ isOff }) => !isOff).map(({ key }) => key);
  const rule = { run: ["git commit", "git push"], for: readOnly, reason: "Report it to your caller." };
  return readOnly.length > 0 ? { deny: [rule] } : {};
}

function named(kind: string, names: readonly string[]): string[] {
  return names.length > 0 ? [`${kind} in no class: ${listOf(names, MOST_NAMED)}`] : [];
}
