import { type Facts, SHARED_SKILLS } from "../shared/facts.js";

export const CODEX: Facts = {
  id: "codex",
  name: "Codex",
  // It takes an ask for a failed hook.
  can: {
    ask: false,
    nameSkills: false,
    nameAgents: true,
    keepTranscript: true,
    tellFailure: false,
    warn: true,
    outliveTurn: true,
  },
  notesAt: ["sessionStart", "prompt", "agentStart", "beforeTool", "afterTool"],
  warnsAt: ["prompt", "beforeTool", "afterTool", "stop"],
  skills: [SHARED_SKILLS, ".codex/skills"],
  personalSettings: ".codex/config.toml",
  scratch: [],
};
