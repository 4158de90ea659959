import type { Fields } from "@nerviz/basics";
import type { Transcript } from "../contract/transcript.js";
import type { HostEvent, Skill } from "./host-event.js";
import type { Plan } from "./plan.js";
import type { Platform } from "./platform.js";
import type { AgentOrigin } from "./state.js";
import type { Storage } from "./storage.js";

/** One coding agent. Nothing else knows its payloads, files and names. */
export interface Host {
  readonly id: string;
  /** Where it cannot put a question to the user, an ask is a block with an allow code. */
  readonly canAsk: boolean;
  receive(payload: Fields, place: Place): Promise<Exchange>;
  findSkill(name: string, root: string, platform: Platform): Promise<Skill>;
  originOf(agentId: string, transcript: string | undefined): AgentOrigin | undefined;
  /** The main thread's transcript, or that of one of its agents. */
  openTranscript(file: string, agentId?: string): Promise<Transcript>;
  scratch(root: string, platform: Platform): Scratch;
  /** Globs of the empty files that the host puts into the project while a command runs. */
  readonly placeholders: readonly string[];
  /** The person's own settings, outside the project. */
  personalSettings(platform: Platform): string;
  /** Why a settings file switches hooks off. `text` is nothing for a file that is gone. */
  whySwitchedOff(
    path: string,
    text: string | undefined,
    place: Pick<Place, "plan" | "platform">,
  ): string | undefined;
}

export interface Place {
  readonly root: string;
  readonly plan: Plan;
  readonly platform: Platform;
  readonly storage: Storage;
}

/** One payload, and the way to answer it. */
export interface Exchange {
  /** What it means, in order. None for a payload that Nerviz has no use for. */
  readonly events: readonly HostEvent[];
  reply(decision: Decision): Reply;
}

/** Where the host has every actor write: its plans, its memory and its temp folder. */
export interface Scratch {
  /** Globs from the project root. */
  readonly inProject: readonly string[];
  readonly outside: readonly (readonly [folder: string, globs: readonly string[]])[];
  readonly tempVariables: readonly string[];
}

/** What is left of all verdicts once they are merged. At most one of `block` and `ask` is set. */
export interface Decision {
  readonly block?: string;
  readonly ask?: string;
  readonly note?: string;
  readonly warning?: string;
}

export interface Reply {
  readonly exitCode: 0 | 1 | 2;
  readonly stdout: string;
  readonly stderr: string;
}
