import type { Health } from "@nerviz/core";
import type { ModePlan, Platform, Skill } from "@nerviz/core/engine";

/** What the compiler and the CLI need of a host. No hook loads it. */
export interface HostSetup {
  /** As people call it. */
  readonly name: string;
  /** The host's folder in a project, and the files in it that start Nerviz. All from the project root. */
  readonly folder: string;
  readonly launcher: string;
  readonly settings: string;
  readonly personalSettings: string;
  /** The settings that send these modes their events. Nothing if they do already. */
  register(modes: readonly ModePlan[], root: string): string | undefined;
  /** Notes, in `backup`, what `unregister` needs to give the settings back as they were. */
  remember(root: string, backup: string): void;
  /** Nothing when the settings hold no entry of ours. `text` is nothing when the file should go. */
  unregister(root: string, backup: string): { readonly text: string | undefined } | undefined;
  /** The events that the modes need, and that the settings do not send as they should. */
  unregistered(modes: readonly ModePlan[], root: string): string[];
  /** Takes another tool's handlers out of the settings. Returns whether there were any. */
  retire(root: string, isTheirs: (handler: unknown) => boolean): boolean;
  roster(root: string): Roster;
  /** The lines of `doctor` about the host's settings. */
  switches(root: string, platform: Platform): Health[];
  /** Its other lines, by topic. `outputOf` runs a program in the project. */
  doctor(root: string, platform: Platform, outputOf: OutputOf): Readonly<Record<string, () => Health[]>>;
  /** How the host would start the launcher. Nothing if the settings send it no call. */
  hookCommand(root: string): { readonly program: string; readonly env: Record<string, string> } | undefined;
  /** What the host sends before a call. */
  payloadFor(call: MadeUpCall, session: string, root: string, agent?: string): string;
  /** The session that the host names in what it pipes to a status line. */
  sessionIn(piped: string): string | undefined;
}

export type OutputOf = (program: string, ...args: readonly string[]) => string | undefined;
export type MadeUpCall = { readonly command: string } | { readonly write: string };

export interface Roster {
  /** `files` are where each would lie under one of its names. */
  readonly skills: readonly (Skill & { readonly files: readonly string[] })[];
  readonly agents: readonly ListedAgent[];
  readonly builtInAgents: readonly string[];
}

export interface ListedAgent {
  readonly name: string;
  readonly fileName: string;
  readonly file: string;
  /** The most that its tools allow. */
  readonly can: "read" | "run commands" | "anything";
}
