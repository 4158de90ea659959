export { LAUNCHER_FILE, startFolderIn } from "./claude-code/handlers.js";
export { claudeCode } from "./claude-code/host.js";
export { senderOf } from "./senders.js";
