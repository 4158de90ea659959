// An actor that knows its limits from the start rarely has to be refused.

import { code } from "@nerviz/basics/wording";
import { type Actor, type CallEvent, note, type SessionStartEvent, type Verdict } from "@nerviz/core";
import { hasTerritory } from "./territory.js";
import { allowedGlobs, whoIs } from "./wording.js";

export function brief(actor: Actor): Verdict<"note"> | undefined {
  const limits = limitsOf(actor);
  return limits.length > 0
    ? note(`Nerviz: ${whoIs(actor)}. While that holds, ${limits.join(" ")}`)
    : undefined;
}

/** An agent, and so a forked skill, is briefed at its own start, where the note reaches it and not its caller. */
export function briefCallee({ kind, callee }: CallEvent, caller: Actor): Verdict<"note"> | undefined {
  if (
    kind !== "skill" ||
    callee.agent?.id !== caller.agent?.id ||
    callee.agent?.type !== caller.agent?.type
  ) {
    return undefined;
  }
  if (limitsOf(caller).join() === limitsOf(callee).join()) return undefined;
  return (
    brief(callee) ?? note(`Nerviz: ${whoIs(callee)}. The earlier limits on where you may write have ended.`)
  );
}

/** Any other start is followed by a prompt, which has its own briefing. */
export function briefSession({ reason }: SessionStartEvent, actor: Actor): Verdict<"note"> | undefined {
  return reason === "compact" ? brief(actor) : undefined;
}

function limitsOf(actor: Actor): string[] {
  const globs = allowedGlobs(actor);
  const barred = [...new Set(actor.cannotCall.map((each) => code(each.class)))];
  const isLimited = hasTerritory(actor);
  const writing = globs
    ? `write only to ${globs}, or to a temp folder.`
    : "write no file, except in a temp folder.";
  const calling = `${isLimited ? "Start" : "start"} no skill or agent of class ${barred.join(" or ")}.`;
  return [...(isLimited ? [writing] : []), ...(barred.length > 0 ? [calling] : [])];
}
