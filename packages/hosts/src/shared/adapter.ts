// What the hosts beside Claude Code have in common. Each of them gives an `Adapter`, and gets a `Host`.
import type { Fields } from "@nerviz/basics";
import type { Decision, Detail, Exchange, Host, HostEvent, Place, Reply } from "@nerviz/core/engine";
import { maskSecrets } from "@nerviz/secrets";
import { whySwitchedOff } from "../claude-code/switches.js";
import { jsonReply } from "../off.js";
import { openTranscript } from "../transcripts.js";
import { withNamedServer } from "./calls.js";
import { type Facts, howToAdd, skillFolders } from "./facts.js";
import { Notes } from "./notes.js";

type Kind = HostEvent["kind"];
type Agent = { readonly id: string; readonly type: string };

/** One payload, in the words of no host. */
export interface Reading {
  readonly details: readonly Detail[];
  readonly cwd?: string;
  readonly transcript?: string;
  readonly agent?: Agent;
  /** Why the call must not run: the host would do more than the payload shows. */
  readonly refusal?: string;
}

export interface Adapter {
  readonly facts: Facts;
  /** What it puts between the names of an MCP server and its tool, if a name may hold that too. */
  readonly mcpJoiner?: string;
  /** The main thread's session, also for a subagent's payload. */
  sessionOf(payload: Fields, place: Place): string | undefined;
  read(payload: Fields, notes: Notes, place: Place): Reading | Promise<Reading>;
  reply(kind: Kind, decision: Decision, payload: Fields): Reply;
}

export function hostOf(adapter: Adapter): Host {
  const { facts } = adapter;
  return {
    id: facts.id,
    canAsk: facts.can.ask,
    receive: (payload, place) => receive(adapter, payload, place),
    async findSkill(name, root, platform) {
      const { skillsUnder } = await import("../claude-code/roster.js");
      const found = skillFolders(facts, root, platform)
        .flatMap(skillsUnder)
        .find(({ names }) => names.includes(name));
      return { names: [...new Set([name, ...(found?.names ?? [])])] };
    },
    originOf: () => undefined,
    openTranscript,
    scratch: (_, { home }) => ({ inProject: [], outside: [[home, facts.scratch]], tempVariables: [] }),
    placeholders: [],
    personalSettings: ({ home }) => `${home}/${facts.personalSettings}`,
    whySwitchedOff,
  };
}

async function receive(adapter: Adapter, payload: Fields, place: Place): Promise<Exchange> {
  const idle: Exchange = { events: [], reply: () => jsonReply({}) };
  const session = adapter.sessionOf(payload, place);
  if (!session) return idle;
  const notes = new Notes(session, place);
  const { details, cwd, transcript, agent, refusal } = await adapter.read(payload, notes, place);
  const [first] = details;
  if (!first || (first.kind === "prompt" && notes.isEcho(first.text))) return idle;
  if (refusal) return { events: [], reply: () => adapter.reply(first.kind, { block: refusal }, payload) };

  // Not every host says that an agent has started.
  const isNew = agent !== undefined && !notes.knowsAgent(agent.id);
  if (isNew) notes.add("started", agent);
  const start: Detail[] = isNew && first.kind !== "agentStart" ? [{ kind: "agentStart" }] : [];
  const origin = { session, promptId: undefined, cwd: cwd || place.root, transcript, agent };
  return {
    events: [...start, ...details].map((detail) => ({
      ...origin,
      ...detail,
      ...("call" in detail &&
        adapter.mcpJoiner && { call: withNamedServer(detail.call, adapter.mcpJoiner, place.plan) }),
      ...(detail.kind === "stop" && adapter.facts.can.outliveTurn && { running: runningAgents(notes) }),
    })),
    reply(decision) {
      const { kind } = first;
      if (kind === "stop" && decision.block) notes.noteHold(decision.block);
      if (kind === "agentStop" && !decision.block) notes.add("ended", agent?.id);
      const { facts } = adapter;
      const warning = [decision.warning, kind === "prompt" && unnamed(facts, notes, place)]
        .filter(Boolean)
        .join("\n\n");
      const isOpen = !decision.block;
      const passed = {
        note: passOn(`note ${agent?.id ?? ""}`, decision.note, isOpen && facts.notesAt.includes(kind), notes),
        warning: passOn("warning", warning, isOpen && facts.warnsAt.includes(kind), notes),
      };
      return adapter.reply(kind, { ...decision, ...passed }, payload);
    },
  };
}

/** A text that the host would drop at this event waits for the next one at which it is shown. */
function passOn(key: string, text: string | undefined, isShown: boolean, notes: Notes): string | undefined {
  const waiting = notes.get<string[]>(key) ?? [];
  const all = text && !waiting.includes(text) ? [...waiting, text] : waiting;
  if (isShown) notes.set(key, undefined);
  else if (all !== waiting)
    notes.set(
      key,
      all.map((each) => maskSecrets(each)),
    );
  return (isShown && all.join("\n\n")) || undefined;
}

function runningAgents(notes: Notes): Agent[] {
  const ended = notes.list<string>("ended");
  return notes.list<Agent>("started").filter(({ id }) => !ended.includes(id));
}

/** A host that is not named reaches Nerviz through Claude Code's entries, which do not send it all. */
function unnamed({ id, name }: Facts, notes: Notes, { plan }: Place): string | undefined {
  if (plan.hosts.includes(id) || notes.get("told")) return undefined;
  notes.set("told", true);
  return `Nerviz: ${name} is only partly guarded, so a skill may leave its territory. ${howToAdd(id, plan)}`;
}
