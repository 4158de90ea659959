import { dirname, join } from "node:path";
import { ctimeOf, groupBy, namesIn } from "@nerviz/basics";
import { type EndedCall, openCalls } from "./calls.js";
import { readTurnLog, turnsFolder } from "./turn-folder.js";

/** The longest that a file tool may be taken to be at work. */
const WRITE_MS = 5000;

/** By file, the calls of the project's other sessions that have named it since a moment. */
export function namedElsewhere(session: string, since: number): Map<string, EndedCall[]> {
  const others = namesIn(dirname(session))
    .map((name) => join(dirname(session), name))
    // Each call leaves its mark on this folder.
    .filter((folder) => folder !== session && ctimeOf(join(folder, "calls")) >= since);
  const calls = others.flatMap((folder) => [
    ...openCalls(folder).map((call) => ({ ...call, end: call.isShell ? Date.now() : call.start + WRITE_MS })),
    ...namesIn(turnsFolder({ folder }))
      .flatMap((turn) => readTurnLog(join(turnsFolder({ folder }), turn)))
      .flatMap((record) => ("call" in record ? record.call : [])),
  ]);
  const named = calls.flatMap((call) => call.writes.map(({ absolutePath }) => ({ ...call, absolutePath })));
  return groupBy(named, ({ absolutePath }) => absolutePath);
}
