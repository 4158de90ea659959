// The drivers of the engine that have no agent at work. An entry of its own, which no hook loads.
export type { Breach } from "./past/breaches.js";
export { judgeBranch, judgeIndex } from "./past/ci.js";
export { type History, inHistory } from "./past/history.js";
export { replayCalls } from "./past/replay-calls.js";
export { replayCommits } from "./past/replay-commits.js";
export type { RuleScore, Score } from "./past/score.js";
