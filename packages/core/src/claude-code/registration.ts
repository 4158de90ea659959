import { type HookName, STAGES } from "../contract/mode.js";
import type { ModePlan } from "../plan.js";
import type { HostEvent } from "./payload.js";
import { TOOLS } from "./tools.js";

export const SETTINGS_FILE = ".claude/settings.json";
export const LAUNCHER_FILE = ".claude/hooks/nerviz.cjs";
export const LAUNCHER_ARGUMENT: string = `\${CLAUDE_PROJECT_DIR}/${LAUNCHER_FILE}`;
/** Room for a rebuild and for core's own work, so that core always answers before the client gives up. */
const MARGIN_SECONDS = 60;

interface Feed {
  readonly events: readonly HostEvent[];
  /** `listed` stands for the tools that the mode names itself. */
  readonly tools?: readonly string[] | "listed";
}

const BEFORE = ["PreToolUse"] as const;
// A shell command that fails may have written files, and only the second event tells of it.
const AFTER = ["PostToolUse", "PostToolUseFailure"] as const;
const WRITERS = [...TOOLS.write, ...TOOLS.shell];

/** The hook table: which of the client's events and tools feed each hook. */
const FEEDS: Record<HookName, Feed> = {
  beforeWrite: { events: BEFORE, tools: WRITERS },
  beforeRead: { events: BEFORE, tools: [...TOOLS.read, ...TOOLS.shell] },
  beforeShell: { events: BEFORE, tools: TOOLS.shell },
  beforeCall: { events: BEFORE, tools: TOOLS.call },
  beforeTool: { events: BEFORE, tools: "listed" },
  afterWrite: { events: AFTER, tools: WRITERS },
  afterShell: { events: AFTER, tools: TOOLS.shell },
  afterCall: { events: AFTER, tools: TOOLS.call },
  afterTool: { events: AFTER, tools: "listed" },
  sessionStart: { events: ["SessionStart"] },
  prompt: { events: ["UserPromptSubmit"] },
  agentStart: { events: ["SubagentStart"] },
  stop: { events: ["Stop"] },
  agentStop: { events: ["SubagentStop"] },
  settingsChange: { events: ["ConfigChange"] },
  objection: { events: [] },
  notice: { events: ["PermissionRequest", "PermissionDenied", "PreCompact", "StopFailure"] },
  sessionEnd: { events: ["SessionEnd"] },
};

/** What core needs for itself, to follow turns, phases and agents. */
const CORE_FEEDS: readonly Feed[] = [
  { events: ["UserPromptSubmit", "UserPromptExpansion", "SubagentStart"] },
  { events: [...BEFORE, ...AFTER], tools: TOOLS.call },
];

/** What it needs beside that for the sake of a hook. */
const CHANGES: readonly Feed[] = [{ events: [...BEFORE, ...AFTER], tools: WRITERS }, { events: ["Stop"] }];
const SUPPORT: Partial<Record<HookName, readonly Feed[]>> = {
  // What a command writes can be told only before it runs: afterwards its globs and its folder have changed.
  afterWrite: [{ events: BEFORE, tools: TOOLS.shell }],
  afterShell: [{ events: BEFORE, tools: TOOLS.shell }],
  notice: [{ events: [...BEFORE, "PostToolUse"], tools: TOOLS.ask }],
  stop: CHANGES,
  agentStop: CHANGES,
};

/** One entry under `hooks.<event>` in the client's settings. */
export interface Registration {
  readonly event: HostEvent;
  readonly tools: readonly string[];
  readonly entry: { readonly matcher?: string; readonly hooks: readonly [Handler] };
}

interface Handler {
  readonly type: "command";
  readonly command: "node";
  readonly args: readonly string[];
  readonly timeout: number;
  readonly onFailure?: "block";
  /** For GitHub Copilot, which loads these settings too, ignores `args`, and prefers these two. */
  readonly bash: string;
  readonly powershell: string;
}

const UNGUARDED =
  "Nerviz judges only the shell commands of GitHub Copilot. Its file tools and stops are not guarded.";

/** Copilot starts a hook in the project's root. Its shell calls look like the client's; its other events do not. */
function forCopilot(event: HostEvent): Pick<Handler, "bash" | "powershell"> {
  if (event === "PreToolUse") return { bash: `node ${LAUNCHER_FILE}`, powershell: `node ${LAUNCHER_FILE}` };
  if (event !== "Stop") return { bash: "exit 0", powershell: "exit 0" };
  return {
    bash: `echo '${UNGUARDED}' >&2; exit 2`,
    powershell: `[Console]::Error.WriteLine('${UNGUARDED}'); exit 2`,
  };
}

export function registrationsFor(modes: readonly ModePlan[]): Registration[] {
  const support = modes.flatMap((mode) => mode.hooks.flatMap((hook) => SUPPORT[hook] ?? []));
  const feeds = [
    ...[...CORE_FEEDS, ...support].map((feed) => ({ ...feed, mode: undefined })),
    ...modes.flatMap((mode) => mode.hooks.map((hook) => ({ ...FEEDS[hook], mode }))),
  ].map((feed) => ({ ...feed, tools: feed.tools === "listed" ? feed.mode?.tools : feed.tools }));

  return [...new Set(feeds.flatMap((feed) => feed.events))].sort().map((event) => {
    const feeding = feeds.filter((feed) => feed.events.includes(event));
    const tools = [...new Set(feeding.flatMap((feed) => feed.tools ?? []))].sort();
    const handler: Handler = {
      type: "command",
      command: "node",
      args: [LAUNCHER_ARGUMENT],
      timeout: secondsFor([...new Set(feeding.flatMap((feed) => feed.mode ?? []))]),
      // On any other event this would also lock the user out of their prompts.
      ...(event === "PreToolUse" && { onFailure: "block" }),
      ...forCopilot(event),
    };
    return {
      event,
      tools,
      entry: { ...(tools.length > 0 && { matcher: matcherFor(tools) }), hooks: [handler] },
    };
  });
}

/** Whether an entry that stands in the settings sends Nerviz all that a registration needs, for long enough. */
export function covers(entry: { matcher?: string; timeout?: number }, needed: Registration): boolean {
  const { matcher, timeout = 0 } = entry;
  const listed = matcher?.replace(/^\^\(|\)\$$/g, "").split("|");
  const isSent = (tool: string): boolean => !listed || listed.includes(patternFor(tool));
  return timeout >= needed.entry.hooks[0].timeout && needed.tools.every(isSent);
}

/** The client reads plain names joined by bars as a list, and anything else as an unanchored expression. */
function matcherFor(tools: readonly string[]): string {
  const list = tools.map(patternFor).join("|");
  return /^[\w|-]+$/.test(list) ? list : `^(${list})$`;
}

function patternFor(tool: string): string {
  return tool.replace(/[^\w*-]/g, "\\$&").replaceAll("*", ".*");
}

export function isListed(tool: string, names: readonly string[]): boolean {
  return names.some((name) => new RegExp(`^${patternFor(name)}$`).test(tool));
}

function secondsFor(modes: readonly ModePlan[]): number {
  const stageSeconds = STAGES.map((stage) => {
    const limits = modes.filter((mode) => mode.stage === stage).map((mode) => mode.timeoutSeconds);
    return stage === "fix" ? sum(limits) : Math.max(0, ...limits);
  });
  return Math.ceil(sum(stageSeconds)) + MARGIN_SECONDS;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
