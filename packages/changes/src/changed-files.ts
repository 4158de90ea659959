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

/** The turn's calls, each with the modes that have passed it since. Inherited findings are marked alike. */
export function replay(
  log: readonly TurnRecord[],
  inherited: readonly ChangedFile[],
): (EndedCall & Pick<Contribution, "passedBy">)[] {
  const calls: (EndedCall & Pick<Contribution, "passedBy">)[] = [];
  for (const record of log) {
    if ("call" in record) {
      calls.push({ ...record.call, passedBy: [] });
      continue;
    }
    for (const { agent, passedBy } of [...inherited.flatMap(({ deeds }) => deeds), ...calls]) {
      if (isCovered(record.pass, agent))
        passedBy.push(...record.pass.modes.filter((mode) => !passedBy.includes(mode)));
    }
  }
  return calls;
}
