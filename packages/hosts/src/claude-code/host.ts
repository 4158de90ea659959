import type { Host } from "@nerviz/core/engine";
import { openTranscript } from "../transcripts.js";
import { originOf } from "./agent-origin.js";
import { clientFolder, PLACEHOLDERS, scratchOf } from "./folders.js";
import { readPayload } from "./payload.js";
import { HOST_ID } from "./registration.js";
import { replyTo } from "./reply.js";
import { whySwitchedOff } from "./switches.js";

/** A teammate's clone gets its local copy at the first chance. If it cannot be written, `doctor` says so. */
async function coverSubfolders(root: string): Promise<void> {
  const entries = (await import("./local-copy.js")).copyIfDue(root);
  if (entries)
    await import("./write-local-copy.js").then((own) => own.writeLocalCopy(root, entries)).catch(() => {});
}

export const claudeCode: Host = {
  id: HOST_ID,
  canAsk: true,
  async receive(payload, { root, plan }) {
    const events = [readPayload(payload, root) ?? []].flat();
    if (events[0]?.kind === "prompt" && !plan.isPersonal) await coverSubfolders(root);
    return { events, reply: (decision) => replyTo(payload.hook_event_name, decision) };
  },
  findSkill: async (name, root, platform) => (await import("./roster.js")).findSkill(name, root, platform),
  originOf,
  openTranscript,
  scratch: scratchOf,
  placeholders: PLACEHOLDERS,
  personalSettings: (platform) => `${clientFolder(platform)}/settings.json`,
  whySwitchedOff,
};
