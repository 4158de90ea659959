import { attempt } from "@nerviz/basics";
import type { Verdict, VerdictKind } from "../contract/verdicts.js";
import type { Decision } from "../ports/host.js";
import { withCliCommand } from "../ports/plan.js";
import type { Journal } from "../ports/storage.js";
import type { Scene } from "./scene.js";

const MAX_MESSAGE = 4000;
const GAP = "\n\n";
const CUT = " […]";
/** Below this, a shortened reason says nothing. */
const MIN_SHARE = 200;

/** Merges all verdicts into one message of each kind. Block outranks ask. */
export async function decide(
  verdicts: readonly Verdict[],
  code: string | undefined,
  { event, journal, engine }: Scene,
): Promise<Decision> {
  if (verdicts.length === 0) return {};
  const spelled = (text: string): string => withCliCommand(text, engine.plan);
  const textsOf = (kind: VerdictKind): string[] => [
    ...new Set(verdicts.filter((each) => each.kind === kind).map((each) => spelled(each.text.trim()))),
  ];
  const merged = async (kind: VerdictKind, ending = ""): Promise<string | undefined> => {
    const text = await fit(textsOf(kind), MAX_MESSAGE - ending.length, journal);
    return text && text + ending;
  };
  const block = await merged(
    "block",
    code && spelled(`\nThe user can let this one call through: npx nerviz allow ${code}`),
  );
  const ask = block ? undefined : await merged("ask");
  // A note about a call that will not run would mislead.
  const notes = block && event.kind === "beforeTool" ? [] : textsOf("note");
  return { block, ask, note: notes.join(GAP), warning: await merged("warn") };
}

/** Each text gets an even share of the room, so that one mode's long output cannot hide another's reason. */
async function fit(texts: readonly string[], length: number, journal: Journal): Promise<string | undefined> {
  const whole = texts.join(GAP);
  if (whole.length <= length) return whole || undefined;
  const { maskSecrets } = await import("@nerviz/secrets");
  const file = attempt(() => journal.saveMessage(maskSecrets(whole)));
  const footer = file
    ? `The whole message is in ${file}`
    : "The rest was cut, and could not be saved to a file.";
  let room = length - footer.length;
  const shown = texts.slice(0, Math.floor(room / MIN_SHARE));
  const shares = new Map<string, number>();
  for (const text of shown.toSorted((a, b) => a.length - b.length)) {
    const share = Math.min(text.length, Math.floor(room / (shown.length - shares.size)) - GAP.length);
    shares.set(text, share);
    room -= share + GAP.length;
  }
  return [...shown.map((text) => shorten(text, shares.get(text) ?? 0)), footer].join(GAP);
}

function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  // Half of a surrogate pair is not valid text, and the API rejects it.
  return text.slice(0, length - CUT.length).replace(/[\ud800-\udbff]$/, "") + CUT;
}
