import type { CommandTable } from "./command.js";

/** They need no compiler, so a vendored launcher has them too. */
export const PORTABLE_COMMANDS: CommandTable = {
  doctor: () => import("./commands/doctor.js"),
  status: () => import("./commands/status.js"),
  log: () => import("./commands/log.js"),
  explain: () => import("./commands/explain.js"),
  ci: () => import("./commands/ci.js"),
  replay: () => import("./commands/replay.js"),
  rules: () => import("./commands/rules.js"),
  allow: () => import("./commands/allow.js"),
  phase: () => import("./commands/phase.js"),
};
