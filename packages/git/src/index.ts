export type { GitStep, StagedFile } from "./commit.js";
export { filesToCommit } from "./commit.js";
export { filesIn, filesSince } from "./files.js";
export type { Run } from "./git.js";
export { Git } from "./git.js";
export type { HeadMove } from "./history.js";
export { movesSince } from "./history.js";
export type { Status, StatusEntry } from "./status.js";
export { statusOf } from "./status.js";
