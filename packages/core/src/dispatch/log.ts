import { sep } from "node:path";
import type { ModeResult, Outcome } from "../contract/context.js";
import type { Scene } from "../dispatch/scene.js";
import { summaryOf } from "../ports/host-event.js";

const SLOW_MS = 100;
const MAX_SUBJECT = 300;
const MAX_TEXT = 2000;

/** Keeps what a person may ask about. A quick call that passed in silence is not worth the write. */
export async function logOutcome({ verdict, results }: Outcome, scene: Scene): Promise<void> {
  const { event, journal, actor } = scene;
  const isNotable = results.some(
    ({ verdicts, milliseconds }) => verdicts.length > 0 || milliseconds >= SLOW_MS,
  );
  if (!isNotable && event.kind !== "stop") return;
  try {
    const mask = isNotable ? (await import("@nerviz/secrets")).maskSecrets : String;
    const masked = ({ mode, verdicts, milliseconds }: ModeResult): ModeResult => ({
      mode,
      milliseconds,
      verdicts: verdicts.map(({ kind, rule, text }) => ({ kind, rule, text: mask(text).slice(0, MAX_TEXT) })),
    });
    const subject = subjectOf(scene);
    journal.log({
      at: scene.engine.now(),
      event: event.kind,
      subject: subject && mask(subject).slice(0, MAX_SUBJECT),
      actor: actor.agent?.type ?? actor.territories.at(-1)?.holder.name,
      verdict,
      results: results.filter(({ mode, verdicts }) => mode !== "core" || verdicts.length > 0).map(masked),
    });
  } catch {
    // State that cannot be saved has a warning of its own.
  }
}

function subjectOf({ event, engine }: Scene): string | undefined {
  if ("call" in event) return summaryOf(event.call).replace(engine.root + sep, "");
  return event.kind === "prompt" && event.skill ? `/${event.skill}` : undefined;
}
