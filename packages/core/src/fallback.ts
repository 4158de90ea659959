// The little of core that the committed launcher carries, so that it can answer when nothing is installed.

export { kindOf } from "./claude-code/kind.js";
export { replyWhenOff } from "./claude-code/off.js";
export { readInput, writeReply } from "./process/stdio.js";
export { ensureWorkFolder } from "./work-folder.js";
