import { type Facts, SHARED_SKILLS } from "../shared/facts.js";

export const COPILOT: Facts = {
  id: "copilot",
  name: "GitHub Copilot",
  can: {
    ask: true,
    nameSkills: true,
    nameAgents: true,
    keepTranscript: true,
    tellFailure: true,
    warn: true,
    outliveTurn: true,
  },
  notesAt: ["sessionStart", "prompt", "agentStart", "beforeTool", "afterTool"],
  warnsAt: ["afterTool", "stop"],
  skills: [SHARED_SKILLS, ".github/skills", ".claude/skills", ".copilot/skills"],
  personalSettings: ".copilot/config.json",
  scratch: [".copilot/session-state/*/plan.md", ".copilot/session-state/*/files"],
};
