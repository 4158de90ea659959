// `judge`, its ports, and what their implementations need. No promise of compatibility, and closed to modes.
export { API_VERSION, STAGES } from "./contract/mode.js";
export { Deadline } from "./deadline.js";
export { projectContext } from "./dispatch/project-context.js";
export { setupRoleOf } from "./effects/setup.js";
export * from "./judge.js";
export { globProblem } from "./paths/globs.js";
export { ProjectPaths, type Tree } from "./paths/project-paths.js";
export { isAbsolute as isAbsolutePath, parentOf } from "./paths/resolve.js";
export type * from "./ports/changes.js";
export * from "./ports/engine.js";
export * from "./ports/hook-table.js";
export type * from "./ports/host.js";
export * from "./ports/host-event.js";
export * from "./ports/plan.js";
export type { Platform } from "./ports/platform.js";
export * from "./ports/state.js";
export * from "./ports/storage.js";
export { actorIn } from "./session/actor.js";
