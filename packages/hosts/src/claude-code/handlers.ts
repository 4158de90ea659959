// What stands in the settings for one event, by transport.
import { type Fields, fieldsOf } from "@nerviz/basics";
import type { Plan, Platform } from "@nerviz/core/engine";
import { HOST_FLAG } from "../off.js";
import { JSON_FIELDS, SERVER, TEXT_FIELDS } from "./mcp-tool.js";
import type { ClientEvent } from "./payload.js";
import { FINDER, TIDIER_MARK } from "./scripts.js";

export const LAUNCHER_FILE = ".claude/hooks/nerviz.cjs";
export const RESIDENT_FILE = ".claude/hooks/nerviz-resident.cjs";
const LAUNCHER_ARGUMENT = `\${CLAUDE_PROJECT_DIR}/${LAUNCHER_FILE}`;

/** Copilot loads these settings too, ignores `args`, and prefers these two keys. */
export const NOT_FOR_COPILOT = { bash: "exit 0", powershell: "exit 0" } as const;

/** By event. A client with no server refuses each call, and the tool's name is all of ours that it shows. */
const RESIDENT_TOOLS: Partial<Record<ClientEvent, string>> = {
  PreToolUse:
    "judge (if it is not connected: approve the server in /mcp, or restart with --mcp-config .mcp.json, or set transport to 'process' and run nerviz build)",
  PostToolUse: "judge",
  PostToolUseFailure: "judge",
};

export type Handler = Fields & { readonly timeout: number };
export type Wiring = Pick<Plan, "hosts" | "transport">;

export function handlerFor(event: ClientEvent, timeout: number, { hosts, transport }: Wiring): Handler {
  const tool = transport === "resident" ? RESIDENT_TOOLS[event] : undefined;
  // On any other event this would also lock the user out of their prompts.
  const limits = { timeout, ...(event === "PreToolUse" && { onFailure: "block" }) };
  if (tool) {
    const fields = `${TEXT_FIELDS} ${JSON_FIELDS}`.split(" ").map((key) => [key, `\${${key}}`]);
    return { type: "mcp_tool", server: SERVER, tool, input: Object.fromEntries(fields), ...limits };
  }
  // Copilot starts a hook in the project's root. Where it has entries of its own, those judge the call.
  const line = `node ${LAUNCHER_FILE} ${HOST_FLAG} copilot ${event}`;
  const forCopilot = hosts.includes("copilot") ? NOT_FOR_COPILOT : { bash: line, powershell: line };
  return {
    type: "command",
    command: "node",
    args: ["-e", FINDER, LAUNCHER_ARGUMENT],
    ...limits,
    ...forCopilot,
  };
}

/** In the settings of any host. */
export function isOurHandler(handler: unknown): boolean {
  const { command, args, type, server } = fieldsOf(handler);
  if (type === "mcp_tool") return server === SERVER;
  if (String(command).includes(`${LAUNCHER_FILE} ${HOST_FLAG} `)) return true;
  return (
    Array.isArray(args) &&
    args.some(
      (word) =>
        word === LAUNCHER_ARGUMENT ||
        String(word).endsWith(`/nerviz/${LAUNCHER_FILE}`) ||
        String(word).includes(TIDIER_MARK),
    )
  );
}

/** Where the client was started, if it is the client that has started this process. */
export function startFolderIn(env: Platform["env"]): string | undefined {
  return env.CLAUDE_PROJECT_DIR || undefined;
}

export interface OurEntry {
  readonly event: string;
  readonly matcher: unknown;
  readonly handler: Fields;
}

export function ourEntriesIn(settings: Fields | undefined): OurEntry[] {
  return Object.entries(fieldsOf(settings?.hooks)).flatMap(([event, entries]) =>
    [entries].flat().flatMap((entry) => {
      const { matcher, hooks } = fieldsOf(entry);
      const ours = [hooks].flat().filter(isOurHandler);
      return ours.map((handler) => ({ event, matcher, handler: fieldsOf(handler) }));
    }),
  );
}
