// The little that the committed launcher carries, so that it can answer when nothing is installed.
export { isPrompt, kindOf } from "./claude-code/kind.js";
export { payloadFromFields, SERVER, textOfReply } from "./claude-code/mcp-tool.js";
export { HOST_FLAG, replyToUnreadable, replyWhenOff } from "./off.js";
