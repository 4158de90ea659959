import type { Transcript } from "@nerviz/core";

type Opener = (file: string, agentId?: string) => Transcript;

const FORMATS: readonly (readonly [path: RegExp, load: () => Promise<Opener>])[] = [
  [/[\\/]rollout-[\w-]+\.jsonl$/, async () => (await import("./codex/transcript.js")).openRollout],
  [/[\\/]events\.jsonl$/, async () => (await import("./copilot/transcript.js")).openEvents],
  [/[\\/]chats[\\/]session-[\w-]+\.jsonl$/, async () => (await import("./gemini/transcript.js")).openChat],
  [/[\\/]opencode\.jsonl$/, async () => (await import("./opencode/transcript.js")).openKept],
];

/** The file's name tells its format: one host's hook, or a command, also reads what another's session left. */
export async function openTranscript(file: string, agentId?: string): Promise<Transcript> {
  const load = FORMATS.find(([path]) => path.test(file))?.[1];
  if (load) return (await load())(file, agentId);
  return (await import("./claude-code/transcript.js")).openClaudeTranscript(file, agentId);
}
