import type { Actor } from "@nerviz/core";
import type { Scope } from "@nerviz/core/engine";
import type { EndedCall } from "./calls.js";
import type { Pass, TurnRecord } from "./turn-folder.js";
import type { Version } from "./versions.js";

/** A file that one turn changed. A later turn inherits it while any gate has yet to pass it. */
export interface ChangedFile {
  readonly absolutePath: string;
  /** The folder of its tree. */
  readonly folder: string;
  readonly before: Version;
  /** Stored under this name. */
  readonly deeds: readonly Contribution[];
}

/** One call's part in a change. */
export interface Contribution extends Pick<EndedCall, "id" | "start" | "end"> {
  readonly agent: Actor["agent"];
  readonly scope: Scope;
  readonly named: boolean;
  readonly passedBy: string[];
}

export function isOwedTo(mode: string, { passedBy }: Contribution): boolean {
  return !passedBy.includes(mode);
}

export function isCovered({ only, except = [] }: Omit<Pass, "modes">, agent: Actor["agent"]): boolean {
  return only === undefined ? !except.includes(agent?.id ?? "") : agent?.id === only;
}

/** The turn's calls, each with the modes that have passed it since. Inherited files are marked alike. */
export function callsWithPasses(
  log: readonly TurnRecord[],
  inherited: readonly ChangedFile[],
): (EndedCall & Pick<Contribution, "passedBy">)[] {
  const calls: (EndedCall & Pick<Contribution, "passedBy">)[] = [];
  // Backwards, so that each pass is looked at once for each agent, and not once for each call.
  const passes: Pass[] = [];
  const byAgent = new Map<string | undefined, { seen: number; modes: Set<string> }>();
  const passedSince = (agent: Actor["agent"]): string[] => {
    const known = byAgent.get(agent?.id) ?? { seen: 0, modes: new Set<string>() };
    for (const pass of passes.slice(known.seen))
      if (isCovered(pass, agent)) for (const mode of pass.modes) known.modes.add(mode);
    byAgent.set(agent?.id, { ...known, seen: passes.length });
    return [...known.modes];
  };
  for (const record of log.toReversed()) {
    if ("call" in record) calls.push({ ...record.call, passedBy: passedSince(record.call.agent) });
    else passes.push(record.pass);
  }
  for (const { agent, passedBy } of inherited.flatMap(({ deeds }) => deeds))
    passedBy.push(...passedSince(agent).filter((mode) => !passedBy.includes(mode)));
  return calls.reverse();
}
