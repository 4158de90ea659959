// The ways in which the client's settings can keep Nerviz from running.

import { type Fields, fieldsOf, isFields, parseFields } from "@nerviz/basics";
import type { Plan } from "@nerviz/core/engine";
import {
  HOST_ID,
  LAUNCHER_FILE,
  type Registration,
  registrationsFor,
  SETTINGS_FILE,
} from "./registration.js";

export const LOCAL_SETTINGS_FILE = ".claude/settings.local.json";

const WEAKENING_KEYS = ["async", "asyncRewake", "if", "once"];

/** Why these settings switch hooks off. `text` is nothing for a file that is gone. */
export function whySwitchedOff(path: string, text: string | undefined, plan: Plan): string | undefined {
  const settings = parseFields(text);
  if (settings?.disableAllHooks === true) return "it sets disableAllHooks";
  const twin = whyTwinned(path, text);
  if (twin !== undefined || path !== SETTINGS_FILE || !plan.hosts.includes(HOST_ID)) return twin;
  if (!settings) return text === undefined ? "it holds Nerviz's hook entries" : "it is not valid JSON";
  // Entries that are out of date have a warning of their own, and must not make every change a refusal.
  const isStale = plan.notices.some(({ atEachPrompt }) => atEachPrompt);
  const missing = registrationsFor(plan.modes)
    .filter((needed) => (!isStale || needed.event === "PreToolUse") && !sends(settings, needed))
    .map(({ event }) => event);
  return missing.length > 0 ? `it no longer sends ${missing.join(", ")} to Nerviz` : undefined;
}

/** The client runs equal handlers once, and takes the copy in the later file, with that copy's own limits. */
export function whyTwinned(path: string, text: string | undefined): string | undefined {
  const ours = Object.values(fieldsOf(parseFields(text)?.hooks))
    .flat()
    .flatMap((entry) => fieldsOf(entry).hooks)
    .map(fieldsOf)
    .filter(({ args }) => JSON.stringify(args ?? "").includes(LAUNCHER_FILE));
  if (path === LOCAL_SETTINGS_FILE && ours.length > 0)
    return "its copy of Nerviz's handler replaces the real one";
  const key = WEAKENING_KEYS.find((each) => path === SETTINGS_FILE && ours.some((handler) => handler[each]));
  return key && `it sets "${key}" on Nerviz's handler, which then cannot refuse every call`;
}

function sends({ hooks }: Fields, { event }: Registration): boolean {
  return isFields(hooks) && JSON.stringify(hooks[event] ?? "").includes(LAUNCHER_FILE);
}
