export * from "./commands.js";
export * from "./explain.js";
export { answer, liveEngine, type Rules } from "./live.js";
export { loosenings, lostRules } from "./loosenings.js";
export { currentPlatform } from "./platform.js";
export { grant } from "./state/allowances.js";
export { ensureWorkFolder, OWN_IGNORES, sessionFolder, stateFolder } from "./state/folder.js";
export * from "./state/phase.js";
export { listSessions, readLog, type SessionEntry } from "./state/sessions.js";
