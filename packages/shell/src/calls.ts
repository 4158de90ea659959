// Whether a parsed program is a call that a config names. An entry of its own, which needs no parser.
export { commandProblem, hasArguments, isCallOf } from "./calls/match.js";
export { readingsOf } from "./calls/spellings.js";
