import type { HookName } from "../contract/mode.js";
import type { VerdictKind } from "../contract/verdicts.js";
import type { HostEvent } from "./host-event.js";

/** What a call does, whatever the host names its tool. `listed` stands for the tools that the mode names itself. */
export type CallKind = "write" | "read" | "shell" | "external" | "start" | "question" | "listed";

/** Events that a host must send: for a tool's events, of these calls. */
export type Feed = readonly [event: HostEvent["kind"], ...calls: CallKind[]];

interface HookDescription {
  readonly answers: readonly VerdictKind[];
  /** The events that fire it. */
  readonly fedBy: readonly Feed[];
  /** Further events that core follows for its sake. */
  readonly needs?: readonly Feed[];
}

const BEFORE = ["block", "ask", "note", "warn"] as const;
const AFTER = ["block", "note", "warn"] as const;
const OPENING = ["note", "warn"] as const;
const GATE = ["block", "warn"] as const;

/** What a command writes can be told only before it runs: afterwards its globs and its folder have changed. */
const COMMANDS: readonly Feed[] = [["beforeTool", "shell"]];
const CHANGES: readonly Feed[] = [
  ["beforeTool", "write", "shell", "external"],
  ["afterTool", "write", "shell", "external"],
  ["stop"],
];

export const HOOKS: Readonly<Record<HookName, HookDescription>> = {
  beforeWrites: { answers: BEFORE, fedBy: [["beforeTool", "write", "shell"]] },
  beforeWrite: { answers: BEFORE, fedBy: [["beforeTool", "write", "shell"]] },
  beforeRead: { answers: BEFORE, fedBy: [["beforeTool", "read", "shell"]] },
  beforeShell: { answers: BEFORE, fedBy: COMMANDS },
  beforeCommit: { answers: BEFORE, fedBy: COMMANDS },
  beforeCall: { answers: BEFORE, fedBy: [["beforeTool", "start"]] },
  beforeTool: { answers: BEFORE, fedBy: [["beforeTool", "listed"]] },
  afterWrites: { answers: AFTER, fedBy: [["afterTool", "write", "shell"]], needs: COMMANDS },
  afterWrite: { answers: AFTER, fedBy: [["afterTool", "write", "shell"]], needs: COMMANDS },
  afterShell: { answers: AFTER, fedBy: [["afterTool", "shell"]], needs: COMMANDS },
  afterCall: { answers: AFTER, fedBy: [["afterTool", "start"]] },
  afterTool: { answers: AFTER, fedBy: [["afterTool", "listed"]] },
  sessionStart: { answers: OPENING, fedBy: [["sessionStart"]] },
  prompt: { answers: OPENING, fedBy: [["prompt"]] },
  agentStart: { answers: OPENING, fedBy: [["agentStart"]] },
  stop: { answers: GATE, fedBy: [["stop"]], needs: CHANGES },
  agentStop: { answers: GATE, fedBy: [["agentStop"]], needs: CHANGES },
  settingsChange: { answers: GATE, fedBy: [["settingsChange"]] },
  objection: { answers: [], fedBy: [] },
  notice: {
    answers: [],
    fedBy: [["notice"]],
    needs: [
      ["beforeTool", "question"],
      ["afterTool", "question"],
    ],
  },
  sessionEnd: { answers: [], fedBy: [["sessionEnd"]] },
};

/** What core needs for itself, to follow turns, phases and agents. */
export const CORE_FEEDS: readonly Feed[] = [
  ["prompt"],
  ["skillTyped"],
  ["agentStart"],
  ["beforeTool", "start"],
  ["afterTool", "start"],
];
