import { type Fields, lookUp } from "@nerviz/basics";
import type { Host, Plan } from "@nerviz/core/engine";
import { claudeCode } from "./claude-code/host.js";

/** Each is loaded only for a call from its host. */
const HOSTS: Readonly<Record<string, () => Promise<Host>>> = {
  codex: async () => (await import("./codex/host.js")).codex,
  copilot: async () => (await import("./copilot/host.js")).copilot,
  gemini: async () => (await import("./gemini/host.js")).gemini,
  opencode: async () => (await import("./opencode/host.js")).opencode,
  cursor: async () => (await import("./cursor/host.js")).cursor,
};

/** The launcher's arguments are the flag, the host's name, and the event where a payload may lack it. */
export async function senderOf(
  sent: Fields,
  [, named, event]: readonly string[],
  { hosts }: Plan,
): Promise<{ host: Host; payload: Fields }> {
  // Cursor runs Claude Code's entries too. Where it has entries of its own, those judge the call.
  const isBorrowed = named === undefined && "cursor_version" in sent;
  const name = isBorrowed ? "cursor" : named;
  if (name === undefined) return { host: claudeCode, payload: sent };
  const load = lookUp(HOSTS, name);
  if (!load) throw new Error(`"${name}" is no host that it knows`);
  const payload = isBorrowed && hosts.includes(name) ? {} : { hook_event_name: event, ...sent };
  return { host: await load(), payload };
}
