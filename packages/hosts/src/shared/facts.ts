import type { HostEvent, Platform } from "@nerviz/core/engine";

/** What a host is and can do, as data. The adapter, `build`, `doctor` and the manual's table all read it. */
export interface Facts {
  /** As a config names it. */
  readonly id: string;
  /** As people call it. */
  readonly name: string;
  readonly can: {
    /** Put a question about one call to the user. */
    readonly ask: boolean;
    /** Tell which skill the model has chosen, and not only that it read a file. */
    readonly nameSkills: boolean;
    /** Tell apart subagents that work side by side. */
    readonly nameAgents: boolean;
    /** Say what the model wrote and spent. */
    readonly keepTranscript: boolean;
    /** Tell that a command has failed. */
    readonly tellFailure: boolean;
    /** Show the user a warning. */
    readonly warn: boolean;
    /** Let a subagent work on after the main thread's stop. */
    readonly outliveTurn: boolean;
  };
  /** The events at which it passes a note to the model, and shows a warning. */
  readonly notesAt: readonly HostEvent["kind"][];
  readonly warnsAt: readonly HostEvent["kind"][];
  /** From the project root, and from the home folder. */
  readonly skills: readonly string[];
  /** These two are from the home folder. */
  readonly personalSettings: string;
  readonly scratch: readonly string[];
}

export const SHARED_SKILLS = ".agents/skills";

export function skillFolders({ skills }: Facts, root: string, { home }: Platform): string[] {
  return [root, home].flatMap((base) => skills.map((folder) => `${base}/${folder}`));
}

/** With the whole list, since one that names only the new host drops the others. */
export function howToAdd(id: string, { hosts }: { readonly hosts: readonly string[] }): string {
  const list = [...hosts, id].map((each) => `"${each}"`).join(", ");
  return `Set \`hosts: [${list}]\` in the config, and run \`npx nerviz build\`.`;
}
