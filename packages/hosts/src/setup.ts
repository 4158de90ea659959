import { groupBy } from "@nerviz/basics";
import type { Plan } from "@nerviz/core/engine";
import { defaultSetup } from "./claude-code/setup.js";
import { codexSetup } from "./codex/setup.js";
import { copilotSetup } from "./copilot/setup.js";
import { cursorSetup } from "./cursor/setup.js";
import { geminiSetup } from "./gemini/setup.js";
import type { HostSetup, Roster } from "./host-setup.js";
import { opencodeSetup } from "./opencode/setup.js";

export { ABILITIES, gapsOf } from "./abilities.js";
export { registrationsFor } from "./claude-code/registration.js";
export type * from "./host-setup.js";
export { howToAdd, SHARED_SKILLS } from "./shared/facts.js";
export { defaultSetup };

export const SETUPS: readonly HostSetup[] = [
  defaultSetup,
  codexSetup,
  copilotSetup,
  geminiSetup,
  opencodeSetup,
  cursorSetup,
];

export function setupsOf({ hosts }: Pick<Plan, "hosts">): HostSetup[] {
  return SETUPS.filter(({ id }) => hosts.includes(id));
}

/** The project's skills and agents, on any host. */
export function rosterOf(root: string): Roster {
  const rosters = SETUPS.map((setup) => setup.roster(root));
  // The default host's files say the most about one that several hosts have.
  const firstOfEach = <Item>(items: readonly Item[], nameOf: (item: Item) => unknown): Item[] =>
    [...groupBy(items, nameOf).values()].flatMap((same) => same.slice(0, 1));
  return {
    skills: firstOfEach(
      rosters.flatMap(({ skills }) => skills),
      ({ names }) => names[0],
    ),
    agents: firstOfEach(
      rosters.flatMap(({ agents }) => agents),
      ({ name }) => name,
    ),
    builtInAgents: rosters.flatMap(({ builtInAgents }) => builtInAgents),
  };
}
export { fieldsOfPayload, replyOfText } from "./claude-code/mcp-tool.js";
export { personalSetup } from "./claude-code/personal.js";
export { folderOfRecording, recordingsIn, recordingsOf } from "./recordings.js";
export { ResidentClient } from "./resident-client.js";
export { NOT_FOR_LINTERS } from "./shared/registration.js";
