import type { HostSetup, Needs } from "./host-setup.js";

interface Ability {
  readonly flag: keyof HostSetup["can"];
  readonly title: string;
  /** What happens on a host that lacks it. */
  readonly instead: string;
  /** Only these modes miss it. Left out, any may. */
  readonly modes?: readonly string[];
}

export const ABILITIES: readonly Ability[] = [
  {
    flag: "ask",
    title: "Asks the user",
    instead: "A rule that would ask you refuses the call, and gives an allow code.",
  },
  {
    flag: "nameSkills",
    title: "Names the skill that the model chose",
    instead: "Reading a SKILL.md counts as calling its skill.",
  },
  {
    flag: "nameAgents",
    title: "Tells parallel subagents apart",
    instead: "Subagents that start together may be taken for one another.",
  },
  {
    flag: "keepTranscript",
    title: "Has a transcript to read",
    instead: "audit counts no tokens, and proof checks no prediction.",
    modes: ["audit", "proof"],
  },
  {
    flag: "tellFailure",
    title: "Tells that a command failed",
    instead: "proof takes a failed run for one that passed.",
    modes: ["proof"],
  },
  { flag: "warn", title: "Shows a warning", instead: "The model is asked to pass a warning on." },
];

/** What a host cannot hold of this config, in one sentence for each. */
export function gapsOf({ can }: HostSetup, { modes }: Needs): string[] {
  return ABILITIES.filter(
    (each) =>
      !can[each.flag] && (each.modes?.some((name) => modes.some((mode) => mode.name === name)) ?? true),
  ).map(({ instead }) => instead);
}
