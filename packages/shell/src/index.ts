export { analyze } from "./analyze.js";
export type { Analysis, GitCall, Program, Read, Stream, Surroundings, Write } from "./types.js";
