// The little that the committed launcher carries, so that it can answer when nothing is installed.
export { isPrompt, kindOf } from "./claude-code/kind.js";
export { replyWhenOff } from "./claude-code/off.js";
export { replyToUnreadable } from "./claude-code/unreadable.js";
