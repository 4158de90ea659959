export { claudeCode } from "./claude-code/host.js";
export { senderOf } from "./senders.js";
