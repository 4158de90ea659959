import { type Facts, SHARED_SKILLS } from "../shared/facts.js";

export const GEMINI: Facts = {
  id: "gemini",
  name: "Gemini CLI",
  // An ask ends a run that has no terminal, and no payload says whether it has one.
  can: {
    ask: false,
    nameSkills: true,
    nameAgents: true,
    keepTranscript: true,
    tellFailure: true,
    warn: true,
    outliveTurn: false,
  },
  notesAt: ["sessionStart", "prompt", "afterTool"],
  warnsAt: ["prompt", "beforeTool", "afterTool", "stop"],
  skills: [SHARED_SKILLS, ".gemini/skills"],
  personalSettings: ".gemini/settings.json",
  scratch: [".gemini/tmp/**/plans"],
};
