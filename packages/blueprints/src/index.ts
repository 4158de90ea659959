export { type Blueprint, builtInBlueprints, parseBlueprint, rolesMissingIn } from "./blueprint.js";
export { detectPackage, detectStacks } from "./detect.js";
export type { Files, Kit, Upgrade } from "./kit.js";
export { mentorKit } from "./mentor.js";
export { builtInStacks, type Choice, type Stack } from "./stack.js";
export { workflowKit } from "./workflow.js";
