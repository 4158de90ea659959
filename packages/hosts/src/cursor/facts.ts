import { type Facts, SHARED_SKILLS } from "../shared/facts.js";

export const CURSOR: Facts = {
  id: "cursor",
  name: "Cursor",
  // It takes an ask before a file tool, and does not enforce it.
  can: {
    ask: false,
    nameSkills: false,
    nameAgents: false,
    keepTranscript: false,
    tellFailure: true,
    warn: false,
    outliveTurn: false,
  },
  notesAt: ["sessionStart", "afterTool"],
  warnsAt: ["afterTool"],
  skills: [SHARED_SKILLS, ".cursor/skills", ".claude/skills", ".codex/skills"],
  personalSettings: ".cursor/hooks.json",
  scratch: [".cursor/plans"],
};
