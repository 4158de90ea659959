import { messageOf } from "@nerviz/basics";
import type { Engine } from "@nerviz/core/engine";
import { defaultSetup } from "@nerviz/hosts/setup";
import { listSessions, mainActorOf } from "@nerviz/runtime";
import { type Command, type Commands, EXIT, type Invocation, JSON_FLAG } from "../command.js";
import { labelled, printable, printReport } from "../output.js";
import { chosenSession, describeSession, SESSION_FLAG } from "../sessions.js";
import { describeTerritory, type TerritoryReport, territoriesOf } from "../territories.js";

const MOST_OTHERS = 5;
/** The client writes its JSON at once. Any other pipe may stay open for ever. */
const STDIN_WAIT_MS = 200;

interface Report {
  readonly version: number;
  readonly modes: readonly { readonly name: string; readonly level: string }[];
  readonly session: { readonly id: string; readonly at: number } | null;
  readonly phase: readonly TerritoryReport[];
  readonly cannotCall: readonly string[];
  readonly otherSessions: readonly { readonly id: string; readonly at: number }[];
}

const status: Command = {
  description: "Show the open phase and its territory.",
  flags: {
    line: { type: "boolean", description: `One line, for ${defaultSetup.name}'s status bar.` },
    ...SESSION_FLAG,
    ...JSON_FLAG,
  },
  async run(invocation) {
    if (invocation.flags.line) console.log(printable(await statusLine(invocation)));
    else printReport(reportOf(invocation, await invocation.project.open()), textOf, invocation);
    return EXIT.fine;
  },
};

export const commands: Commands = { status };

function reportOf(invocation: Invocation, engine: Engine): Report {
  const session = chosenSession(invocation);
  const actor = session && mainActorOf(session.id, engine);
  const others = listSessions(invocation.project.stateRoot).filter(({ id }) => id !== session?.id);
  return {
    version: 1,
    modes: engine.plan.modes.map(({ name, level }) => ({ name, level })),
    session: session ? { id: session.id, at: session.at } : null,
    phase: actor ? territoriesOf(actor) : [],
    cannotCall: [...new Set(actor?.cannotCall.map((barred) => barred.class))],
    otherSessions: others.slice(0, MOST_OTHERS).map(({ id, at }) => ({ id, at })),
  };
}

function textOf({ modes, session, phase, cannotCall, otherSessions }: Report): string {
  return labelled({
    Modes: [
      modes.map(({ name, level }) => (level === "warn" ? `${name} (only warns)` : name)).join(", ") || "none",
    ],
    Session: [session ? describeSession(session) : "none yet: no hook has run here"],
    Phase: phase.length > 0 ? phase.map(describeTerritory) : ["none, so no territory applies"],
    Barred: cannotCall.map((name) => `calls to class ${name}`),
    Others: otherSessions.map(describeSession),
  });
}

/** The status bar shows nothing for a command that fails, so a fault is a line too. */
async function statusLine(invocation: Invocation): Promise<string> {
  try {
    const [engine, piped] = await Promise.all([invocation.project.open(), pipedSession()]);
    const session = invocation.flags.session === undefined && piped ? piped : chosenSession(invocation)?.id;
    const territories = session === undefined ? [] : territoriesOf(mainActorOf(session, engine));
    if (territories.length === 0) return "nerviz: no phase";
    const globs = [...new Set(territories.flatMap(({ writeAllow }) => writeAllow ?? "**"))];
    const names = territories.map(({ name }) => `/${name}`).join(" + ");
    return `nerviz: ${names} ${globs.length > 0 ? `writes ${globs.join(", ")}` : "is read-only"}`;
  } catch (error) {
    return `nerviz: ${messageOf(error).split("\n")[0]}`;
  }
}

function pipedSession(): Promise<string | undefined> {
  if (process.stdin.isTTY) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    let text = "";
    const finish = (): void => resolve(defaultSetup.sessionIn(text));
    process.stdin.setEncoding("utf8").on("end", finish).on("error", finish);
    process.stdin.on("data", (more) => {
      text += more;
    });
    // After a slow start the timer is due before the pipe has been polled.
    setTimeout(() => setImmediate(finish), STDIN_WAIT_MS);
  });
}
