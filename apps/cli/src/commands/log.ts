import { indented } from "@nerviz/basics/wording";
import type { LogEntry } from "@nerviz/core/engine";
import { listSessions, readLog, UsageError } from "@nerviz/runtime";
import { type Command, type Commands, EXIT, JSON_FLAG } from "../command.js";
import { printReport } from "../output.js";
import { chosenSession, localTime } from "../sessions.js";

const DEFAULT_LIMIT = 20;
const EVENTS: Readonly<Partial<Record<LogEntry["event"], string>>> = {
  beforeTool: "before",
  afterTool: "after",
  agentStart: "agent start",
  agentStop: "agent stop",
  sessionStart: "session start",
  sessionEnd: "session end",
  settingsChange: "settings change",
};

const log: Command = {
  description: "Show recent verdicts, their reasons, and the time each mode took.",
  flags: {
    limit: { type: "string", short: "n", description: `How many. Default ${DEFAULT_LIMIT}.` },
    session: { type: "string", description: "The start of a session's id. Default: all sessions." },
    ...JSON_FLAG,
  },
  async run(invocation) {
    const { project, flags } = invocation;
    const limit = Number(flags.limit ?? DEFAULT_LIMIT);
    if (!Number.isInteger(limit) || limit < 1)
      throw new UsageError("--limit takes a whole number, such as 50.");
    const sessions =
      flags.session === undefined
        ? listSessions(project.stateRoot)
        : [chosenSession(invocation) ?? []].flat();
    const entries = sessions
      .flatMap((session) => readLog(session).map((entry) => ({ session: session.id, ...entry })))
      .sort((a, b) => a.at - b.at)
      .slice(-limit);
    printReport({ version: 1, entries }, textOf, invocation);
    return EXIT.fine;
  },
};

export const commands: Commands = { log };

function textOf({ entries }: { readonly entries: readonly LogEntry[] }): string {
  return (
    entries.map(describeEntry).join("\n") ||
    "Nothing is logged yet. A quick call that passes in silence never is."
  );
}

function describeEntry({ at, event, subject, actor, verdict, results }: LogEntry): string {
  const what = [EVENTS[event] ?? event, subject?.replace(/\s*\n.*/s, " …"), actor && `(${actor})`]
    .filter(Boolean)
    .join(" ");
  const times = results.map(({ mode, milliseconds }) => `${mode} ${milliseconds} ms`).join(", ");
  const reasons = results.flatMap(({ mode, verdicts }) =>
    verdicts.map(({ kind, text }) => indented(`${mode} (${kind}): ${text}`, 4)),
  );
  return [`${localTime(at)}  ${verdict.padEnd(5)}  ${what}${times && `  [${times}]`}`, ...reasons].join("\n");
}
