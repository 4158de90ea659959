// Core's own verdicts: whatever keeps Nerviz from doing its job, the user hears of.

import { digestOf, messageOf } from "@nerviz/basics";
import { ask, block, type Verdict, warn } from "../contract/verdicts.js";
import type { HostEvent } from "../ports/host-event.js";
import { hasHook, WORK_FOLDER } from "../ports/plan.js";
import type { Journal } from "../ports/storage.js";
import { isOffAfterFailures, offWarning } from "./consequences.js";
import type { Scene } from "./scene.js";

/** Where the host is known to show a warning. */
const SHOWN_AT: readonly HostEvent["kind"][] = ["prompt", "beforeTool", "afterTool", "stop"];

export function setupVerdicts(scene: Scene): Verdict[] {
  const { event, journal, engine } = scene;
  const failing =
    event.kind === "prompt" ? engine.plan.modes.filter((mode) => isOffAfterFailures(mode, scene)) : [];
  const unreadable = ask(
    "Nerviz cannot read its state for this session, so it does not know which rules apply. The user's next prompt starts it afresh.",
  );
  return [
    ...(journal.state.damaged && dependsOnState(event) ? [unreadable] : []),
    ...unanalysed(scene),
    ...failing.map(offWarning),
    ...notices(scene),
  ];
}

/** What went wrong on the way, which is known only once all else is done. */
export function closingVerdicts(scene: Scene): Verdict[] {
  const { event, journal, engine } = scene;
  const strays = (engine.strayErrors ?? []).map((error) =>
    warn(`Nerviz: a mode threw outside its hook: ${messageOf(error)}`),
  );
  // First, because noting a loss is often the only record that a call tries to save.
  const lost = lostChanges(scene);
  if (!journal.saveError) return [...strays, ...lost];
  const text = `Nerviz cannot save its state, so phases may not hold: ${messageOf(journal.saveError)}. Make ${WORK_FOLDER}/ writable, or free some disk space.`;
  const mayBeUnbound = engine.plan.classes.length > 0 && dependsOnState(event);
  return [...strays, mayBeUnbound ? ask(text) : warn(text)];
}

function unanalysed({ effects: { problem, isMalformed }, engine }: Scene): Verdict[] {
  const isJudged = engine.plan.modes.some(
    (mode) =>
      mode.level === "block" &&
      mode.stage !== "observe" &&
      hasHook(mode, "beforeShell", "beforeCommit", "beforeWrites", "beforeWrite", "beforeRead"),
  );
  if (problem === undefined || !isJudged) return [];
  // The model can mend its own syntax, so the user is not troubled with it.
  if (isMalformed)
    return [
      block(
        `Bash would reject this command. ${problem} Correct it, and put quotes around a path with brackets.`,
      ),
    ];
  return [
    ask(`Nerviz cannot tell what this command does. ${problem} Correct it, or split it into simpler ones.`),
  ];
}

function lostChanges({ changes, journal }: Scene): Verdict[] {
  return changes.failures.map(messageOf).flatMap((cause) => {
    if (!isNews(cause.replace(/\/.*/, ""), journal)) return [];
    return [
      warn(
        `Nerviz cannot follow which files change, so the checks at the end of a turn may miss some: ${cause}`,
      ),
    ];
  });
}

function dependsOnState(event: HostEvent): boolean {
  return event.kind === "beforeTool" && !["read", "question"].includes(event.call.action?.kind ?? "read");
}

function notices({ event, journal, engine }: Scene): Verdict[] {
  if (!SHOWN_AT.includes(event.kind)) return [];
  return engine.plan.notices.flatMap(({ text, atEachPrompt }) => {
    const isDue = isNews(engine.plan.id + text, journal) || (atEachPrompt && event.kind === "prompt");
    return isDue ? [warn(`Nerviz: ${text}`)] : [];
  });
}

/** True the first time that a topic comes up in the session. */
function isNews(topic: string, journal: Journal): boolean {
  const key = `told ${digestOf(topic)}`;
  if (journal.state.sessionCounts[key]) return false;
  journal.record({ type: "count", key, per: "session" });
  return true;
}
