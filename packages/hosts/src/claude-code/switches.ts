// The ways in which the client's settings can keep Nerviz from running.
import { isFile, parseFields } from "@nerviz/basics";
import type { Place } from "@nerviz/core/engine";
import { clientFolder } from "./folders.js";
import { LAUNCHER_FILE, ourEntriesIn, startFolderIn } from "./handlers.js";
import {
  HOST_ID,
  LOCAL_SETTINGS_FILE,
  MARGIN_SECONDS,
  registrationsFor,
  SETTINGS_FILE,
} from "./registration.js";

const WEAKENING_KEYS = ["async", "asyncRewake", "if", "once"];

type Surroundings = Pick<Place, "plan" | "platform">;

/** Why these settings switch hooks off. `text` is nothing for a file that is gone. */
export function whySwitchedOff(
  path: string,
  text: string | undefined,
  place: Surroundings,
): string | undefined {
  const settings = parseFields(text);
  if (settings?.disableAllHooks === true) return "it sets disableAllHooks";
  const weakness = whyWeakened(path, text);
  if (weakness !== undefined || !holdersIn(place).includes(path)) return weakness;
  if (!settings) return text === undefined ? "it holds Nerviz's hook entries" : "it is not valid JSON";
  // Entries that are out of date have a warning of their own, and must not make every change a refusal.
  const isStale = place.plan.notices.some(({ atEachPrompt }) => atEachPrompt);
  const sent = ourEntriesIn(settings).map(({ event }) => event);
  const missing = registrationsFor(place.plan.modes)
    .map(({ event }) => event)
    .filter((event) => (!isStale || event === "PreToolUse") && !sent.includes(event));
  return missing.length > 0 ? `it no longer sends ${missing.join(", ")} to Nerviz` : undefined;
}

/** The client runs equal handlers once, and takes the copy in the later file, with that copy's own limits. */
export function whyWeakened(path: string, text: string | undefined): string | undefined {
  const ours = path === SETTINGS_FILE || path === LOCAL_SETTINGS_FILE ? ourEntriesIn(parseFields(text)) : [];
  const key = WEAKENING_KEYS.find((each) => ours.some(({ handler }) => handler[each]));
  if (key) return `it sets "${key}" on Nerviz's handler, which then cannot refuse every call`;
  const isWeaker = ours.some(
    ({ event, handler }) =>
      Number(handler.timeout) < MARGIN_SECONDS || (event === "PreToolUse" && handler.onFailure !== "block"),
  );
  return path === LOCAL_SETTINGS_FILE && isWeaker
    ? "its weaker copy of Nerviz's handler replaces the real one"
    : undefined;
}

/** The files through which events reach Nerviz. A client in a subfolder loads only the local one. */
function holdersIn({ plan, platform }: Surroundings): string[] {
  if (plan.isPersonal)
    return [platform.realPath(`${clientFolder(platform)}/settings.json`)?.replaceAll("\\", "/") ?? ""];
  if (!plan.hosts.includes(HOST_ID)) return [];
  const start = startFolderIn(platform.env);
  return start && !isFile(`${start}/${LAUNCHER_FILE}`)
    ? [SETTINGS_FILE, LOCAL_SETTINGS_FILE]
    : [SETTINGS_FILE];
}
