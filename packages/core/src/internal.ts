// For Nerviz's own compiler, CLI and tester. No promise of compatibility, and closed to modes.

export { clientFolder } from "./claude-code/folders.js";
export type { Registration } from "./claude-code/registration.js";
export {
  covers,
  LAUNCHER_ARGUMENT,
  LAUNCHER_FILE,
  registrationsFor,
  SETTINGS_FILE,
} from "./claude-code/registration.js";
export { BUILT_IN_AGENTS, listAgents, listSkills } from "./claude-code/roster.js";
export { disablesHooks, LOCAL_SETTINGS_FILE, whyTwinned } from "./claude-code/switches.js";
export type { Invocation } from "./commands/context.js";
export { commandContext, projectFiles, UsageError } from "./commands/context.js";
export type { Flag, Inspection, Usage } from "./contract/commands.js";
export type { HookName } from "./contract/mode.js";
export { API_VERSION, STAGES } from "./contract/mode.js";
export { ANSWERS } from "./dispatch/answers.js";
export type { Explanation, Question } from "./explain.js";
export { explain } from "./explain.js";
export { handle } from "./handle.js";
export { globProblem } from "./paths/globs.js";
export { currentPlatform } from "./paths/platform.js";
export type { ClassPlan, ModePlan, Notice, Plan, Runtime } from "./plan.js";
export { inSpelling } from "./plan.js";
export { serve } from "./process/serve.js";
export type { Reply } from "./process/stdio.js";
export { grant } from "./session/allowances.js";
export { sessionFolder, stateFolder } from "./session/folder.js";
export type { LogEntry } from "./session/log.js";
export { readLog } from "./session/log.js";
export type { SessionEntry } from "./session/sessions.js";
export { closePhase, listSessions, mainActorOf } from "./session/sessions.js";
export { agentKey } from "./session/state.js";
export { ensureWorkFolder, WORK_FOLDER } from "./work-folder.js";
