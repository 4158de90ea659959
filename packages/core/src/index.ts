export { readText } from "@nerviz/basics";
export type { Actor, Territory } from "./contract/actor.js";
export type { Author, Change } from "./contract/changes.js";
export type { Command, CommandContext, Finding, Health, Report } from "./contract/commands.js";
export { describeFinding } from "./contract/commands.js";
export type { ClassConfig, CommonOptions, Config, ModeOptions, Written } from "./contract/config.js";
export { defineConfig } from "./contract/config.js";
export type {
  Context,
  ModeResult,
  Outcome,
  ProjectContext,
  RunOptions,
  RunResult,
  Store,
} from "./contract/context.js";
export type * from "./contract/events.js";
export type { Hooks, Mode, Schemas } from "./contract/mode.js";
export { defineMode } from "./contract/mode.js";
export type { AgentTranscript, TokenUsage, Transcript, TranscriptEntry } from "./contract/transcript.js";
export type { Verdict } from "./contract/verdicts.js";
export { ask, block, note, warn } from "./contract/verdicts.js";
export { matchesGlobs } from "./paths/globs.js";
export { touchesGlobs } from "./paths/targets.js";
