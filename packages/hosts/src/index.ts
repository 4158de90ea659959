export { claudeCode } from "./claude-code/host.js";
