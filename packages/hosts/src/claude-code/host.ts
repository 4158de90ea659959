import type { Host } from "@nerviz/core/engine";
import { openTranscript } from "../transcripts.js";
import { originOf } from "./agent-origin.js";
import { clientFolder, PLACEHOLDERS, scratchOf } from "./folders.js";
import { readPayload } from "./payload.js";
import { replyTo } from "./reply.js";
import { whySwitchedOff } from "./switches.js";

export const claudeCode: Host = {
  canAsk: true,
  receive: async (payload, { root }) => ({
    events: [readPayload(payload, root) ?? []].flat(),
    reply: (decision) => replyTo(payload.hook_event_name, decision),
  }),
  findSkill: async (name, root, platform) => (await import("./roster.js")).findSkill(name, root, platform),
  originOf,
  openTranscript,
  scratch: scratchOf,
  placeholders: PLACEHOLDERS,
  personalSettings: (platform) => `${clientFolder(platform)}/settings.json`,
  whySwitchedOff,
};
