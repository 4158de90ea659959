import { CORE_FEEDS, type Feed, HOOKS, type HostEvent, type ModePlan, STAGES } from "@nerviz/core/engine";
import { HOST_FLAG } from "../off.js";
import type { ClientEvent } from "./payload.js";
import { EXTERNAL_TOOLS, TOOLS } from "./tools.js";

export const SETTINGS_FILE = ".claude/settings.json";
export const LAUNCHER_FILE = ".claude/hooks/nerviz.cjs";
export const LAUNCHER_ARGUMENT: string = `\${CLAUDE_PROJECT_DIR}/${LAUNCHER_FILE}`;
export const HOST_ID = "claude-code";
/** Room for a rebuild and for core's own work, so that core always answers before the client gives up. */
const MARGIN_SECONDS = 60;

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
};

/** One entry under `hooks.<event>` in the client's settings. */
export interface Registration {
  readonly event: ClientEvent;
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

/** Copilot starts a hook in the project's root. Where it has entries of its own, those judge the call. */
function forCopilot(event: ClientEvent, hosts: readonly string[]): Pick<Handler, "bash" | "powershell"> {
  const command = hosts.includes("copilot")
    ? "exit 0"
    : `node ${LAUNCHER_FILE} ${HOST_FLAG} copilot ${event}`;
  return { bash: command, powershell: command };
}

export function registrationsFor(modes: readonly ModePlan[], hosts: readonly string[] = []): Registration[] {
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
    const handler: Handler = {
      type: "command",
      command: "node",
      args: [LAUNCHER_ARGUMENT],
      timeout: secondsFor([...new Set(feeding.flatMap((feed) => feed.mode ?? []))]),
      // On any other event this would also lock the user out of their prompts.
      ...(event === "PreToolUse" && { onFailure: "block" }),
      ...forCopilot(event, hosts),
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
