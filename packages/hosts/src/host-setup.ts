import type { Fields } from "@nerviz/basics";
import type { Health } from "@nerviz/core";
import type { Decision, Plan, Platform, Reply, Skill } from "@nerviz/core/engine";
import type { Facts } from "./shared/facts.js";

export type Needs = Pick<Plan, "hosts" | "modes" | "transport">;

/** What the compiler, the CLI and the tester need of every host. No hook loads it. */
export interface HostSetup extends Pick<Facts, "id" | "name" | "can"> {
  /** The file that starts Nerviz, and the others that can switch it off. All from the project root. */
  readonly settings: string;
  readonly otherSettings: readonly string[];
  /** It starts the resident by itself, whatever the config's transport. */
  readonly keepsResident?: boolean;
  /** Whether a project, or the person in their home folder, uses it. */
  readonly signs: readonly string[];
  /** What a person must still do once it is registered. */
  readonly trust: string | undefined;
  /** The text of the file that sends these modes their events. Nothing if it does already. */
  register(needs: Needs, root: string): string | undefined;
  /** Notes, in `backup`, what `unregister` needs to give the settings back as they were. */
  remember(root: string, backup: string): void;
  /** Nothing when the settings hold no entry of ours. `text` is nothing when the file should go. */
  unregister(root: string, backup: string): { readonly text: string | undefined } | undefined;
  /** The events that the modes need, and that the settings do not send as they should. */
  unregistered(needs: Needs, root: string): string[];
  roster(root: string): Roster;
  /** An agent's definition as this host wants it, by path. */
  agentFile(name: string, markdown: string): Record<string, string>;
  readonly standIn: StandIn;
}

/** Plays the host's part, for `doctor` and for tests. */
export interface StandIn {
  /** What it would send where Claude Code sends this payload. Nothing if it has no such event. */
  say(payload: Fields): Fields | undefined;
  /** What it would make of a reply. */
  hear(reply: Reply): Decision;
  /** How it would start the launcher before a call. Nothing if its settings send none. */
  command(root: string): readonly string[] | undefined;
}

/** The host whose folder holds the launcher, and whose files `import` and the status line read. */
export interface DefaultSetup extends HostSetup {
  readonly folder: string;
  readonly launcher: string;
  readonly resident: string;
  /** The file by which the host starts the resident. */
  readonly servers: string;
  /** Nothing if that file is as it should be. `text` is nothing when it should go. */
  serversEdit(root: string, isWanted: boolean): { readonly text: string | undefined } | undefined;
  /** What a person must know once the resident is registered. */
  residentAdvice(needs: Needs): string[];
  /** How the host would start the resident. Nothing if its settings send calls to processes. */
  residentCommand(root: string): readonly string[] | undefined;
  /** Brings this clone's own settings in line with the shared ones. */
  coverSubfolders(root: string): void;
  /** Takes another tool's handlers out of the settings. Returns whether there were any. */
  retire(root: string, isTheirs: (handler: unknown) => boolean): boolean;
  /** The lines of `doctor` about the host's settings. */
  switches(root: string, platform: Platform): Health[];
  /** Its other lines, by topic. `outputOf` runs a program in the project. */
  doctor(root: string, platform: Platform, outputOf: OutputOf): Readonly<Record<string, () => Health[]>>;
  /** What the host sends before a call. */
  payloadFor(call: MadeUpCall, session: string, root: string, agent?: string): Fields;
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
