import { ProjectError } from "@nerviz/basics/problems";
import { listSessions, type SessionEntry } from "@nerviz/runtime";
import type { Invocation } from "./command.js";

export const SESSION_FLAG = {
  session: { type: "string", description: "The start of a session's id. Default: the latest session." },
} as const;

/** Nothing when no hook has run in the project yet. */
export function chosenSession({ project, flags }: Invocation): SessionEntry | undefined {
  const sessions = listSessions(project.stateRoot);
  const { session: start } = flags;
  if (typeof start !== "string") return sessions[0];
  const matches = sessions.filter(({ id }) => id.startsWith(start));
  const match = matches.length === 1 ? matches[0] : matches.find(({ id }) => id === start);
  if (match) return match;
  const known = (matches.length > 0 ? matches : sessions).slice(0, 10).map(describeSession);
  const problem = matches.length > 0 ? "Several sessions start" : "No session starts";
  throw new ProjectError(`${problem} with "${start}".`, ...known.map((line) => `  ${line}`));
}

export function describeSession({ id, at }: Pick<SessionEntry, "id" | "at">): string {
  return `${id}, last active ${localTime(at)}`;
}

/** The Swedish form is ISO 8601 in the user's time zone. */
export function localTime(at: number): string {
  return new Date(at).toLocaleString("sv-SE");
}
