import { CORE_FEEDS, type Feed, HOOKS, type HostEvent, type ModePlan, STAGES } from "@nerviz/core/engine";
import { type Handler, handlerFor, type Wiring } from "./handlers.js";
import type { ClientEvent } from "./payload.js";
import { EXTERNAL_TOOLS, TOOLS } from "./tools.js";

export const SETTINGS_FILE = ".claude/settings.json";
export const LOCAL_SETTINGS_FILE = ".claude/settings.local.json";
export const HOST_ID = "claude-code";
/** Room for a rebuild and for core's own work, so that core always answers before the client gives up. */
export const MARGIN_SECONDS = 60;

const EVENTS: Readonly<Record<HostEvent["kind"], readonly ClientEvent[]>> = {
  sessionStart: ["SessionStart"],
  prompt: ["UserPromptSubmit"],
  skillTyped: ["UserPromptExpansion"],
  beforeTool: ["PreToolUse"],
  // A shell command that fails may have written files, and only the second event tells of it.
  afterTool: ["PostToolUse", "PostToolUseFailure"],
  agentStart: ["SubagentStart"],
  stop: ["Stop"],
  agentStop: ["SubagentStop"],
  settingsChange: ["ConfigChange"],
  notice: ["PermissionRequest", "PermissionDenied", "PreCompact", "StopFailure"],
  sessionEnd: ["SessionEnd"],
  backgroundEnd: [],
  review: [],
};

/** One entry under `hooks.<event>` in the client's settings. */
export interface Registration {
  readonly event: ClientEvent;
  readonly tools: readonly string[];
  readonly entry: { readonly matcher?: string; readonly hooks: readonly [Handler] };
}

export function registrationsFor(modes: readonly ModePlan[], wiring: Wiring = { hosts: [] }): Registration[] {
  const spelled = ([kind, ...calls]: Feed, mode?: ModePlan) => ({
    mode,
    events: EVENTS[kind],
    tools: calls.flatMap(
      (call) => ({ ...TOOLS, listed: mode?.tools ?? [], external: [EXTERNAL_TOOLS] })[call],
    ),
  });
  const feeds = [
    ...CORE_FEEDS.map((feed) => spelled(feed)),
    ...modes.flatMap((mode) =>
      mode.hooks.flatMap((hook) => [
        ...HOOKS[hook].fedBy.map((feed) => spelled(feed, mode)),
        ...(HOOKS[hook].needs ?? []).map((feed) => spelled(feed)),
      ]),
    ),
  ];

  return [...new Set(feeds.flatMap((feed) => feed.events))].sort().map((event) => {
    const feeding = feeds.filter((feed) => feed.events.includes(event));
    const tools = [...new Set(feeding.flatMap((feed) => feed.tools))].sort();
    const seconds = secondsFor([...new Set(feeding.flatMap((feed) => feed.mode ?? []))]);
    const handler = handlerFor(event, seconds, wiring);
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
  return tool === EXTERNAL_TOOLS ? tool : tool.replace(/[^\w*-]/g, "\\$&").replaceAll("*", ".*");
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
