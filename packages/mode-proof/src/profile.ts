// An answer's profile goes by the turn's latest skill that has one. A subagent does not know who started it, so the transcript tells.
import { lookUp } from "@nerviz/basics";
import type { Profile, ProofContext } from "./options.js";

export async function profileOf(context: ProofContext): Promise<Profile> {
  const { options, session, actor } = context;
  if (Object.keys(options.profiles).length === 0 || !session.transcriptFile) return options;
  const [first] = actor.agent?.id === undefined ? [] : (await context.transcript()).entries();
  let profile: Profile = options;
  for (const entry of (await context.openTranscript(session.transcriptFile)).entries()) {
    // An agent keeps its profile when the next prompt comes.
    if ((entry.at ?? 0) > (first?.at ?? Number.POSITIVE_INFINITY)) break;
    if (entry.kind === "prompt") profile = lookUp(options.profiles, entry.skill ?? "") ?? options;
    if (entry.kind === "call" && entry.action?.kind === "skill")
      profile = lookUp(options.profiles, entry.action.name) ?? profile;
  }
  return profile;
}
