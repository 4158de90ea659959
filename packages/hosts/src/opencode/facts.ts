import { type Facts, SHARED_SKILLS } from "../shared/facts.js";

export const OPENCODE: Facts = {
  id: "opencode",
  name: "OpenCode",
  can: {
    ask: false,
    nameSkills: true,
    nameAgents: true,
    keepTranscript: true,
    tellFailure: true,
    warn: true,
    outliveTurn: false,
  },
  notesAt: ["prompt", "afterTool"],
  warnsAt: ["prompt", "beforeTool", "afterTool", "stop"],
  skills: [SHARED_SKILLS, ".opencode/skills", ".claude/skills", ".config/opencode/skills"],
  personalSettings: ".config/opencode/opencode.json",
  scratch: [".local/share/opencode/plans"],
};
