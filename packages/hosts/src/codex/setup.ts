import { basename, join } from "node:path";
import { attempt, fieldsOf, namesIn, parseFields, readText, textOf } from "@nerviz/basics";
import { parse, stringify } from "smol-toml";
import { LAUNCHER_FILE } from "../claude-code/handlers.js";
import type { HostSetup, ListedAgent } from "../host-setup.js";
import type { Spellings } from "../shared/calls.js";
import { entriesIn, forEvents, launcherCommand, TIMEOUT_SECONDS } from "../shared/registration.js";
import { partsOfAgent, rosterIn } from "../shared/roster.js";
import { commandIn, withCall } from "../shared/stand-in.js";
import { CODEX } from "./facts.js";

const SETTINGS = ".codex/hooks.json";
const AGENTS = ".codex/agents";
const EVENTS =
  "SessionStart UserPromptSubmit PreToolUse PostToolUse SubagentStart SubagentStop Stop SessionEnd";
/** Codex starts a hook wherever it was started itself, and no variable names the project. */
const FIND_ROOT = `until [ -f ${LAUNCHER_FILE} ] || [ "$PWD" = / ]; do cd ..; done`;
const MATCHER = "^(Bash|apply_patch|view_image|mcp__.+|.*spawn_agent)$";

const marked = (sign: string, text: unknown): string => String(text).replace(/\n$/, "").replace(/^/gm, sign);
const patchOf = (body: string): [string, { command: string }] => [
  "apply_patch",
  { command: `*** Begin Patch\n${body}\n*** End Patch` },
];

const CALLS: Spellings = {
  Write: ({ file_path, content }) => patchOf(`*** Add File: ${file_path}\n${marked("+", content)}`),
  Edit: ({ file_path, old_string, new_string }) =>
    patchOf(`*** Update File: ${file_path}\n@@\n${marked("-", old_string)}\n${marked("+", new_string)}`),
  Read: ({ file_path }) => ["Bash", { command: `cat '${String(file_path).replaceAll("'", `'\\''`)}'` }],
  Skill: ({ skill }) => ["Bash", { command: `cat .agents/skills/${skill}/SKILL.md` }],
  Agent: ({ subagent_type }) => ["spawn_agent", { agent_type: subagent_type }],
};

export const codexSetup: HostSetup = {
  ...CODEX,
  ...entriesIn(
    { path: SETTINGS, blank: "{}\n" },
    forEvents(EVENTS, (event) => ({
      ...(event.endsWith("ToolUse") && { matcher: MATCHER }),
      hooks: [
        {
          type: "command",
          command: `sh -c '${FIND_ROOT}; exec ${launcherCommand(CODEX.id)}'`,
          commandWindows: launcherCommand(CODEX.id),
          timeout: event === "SessionEnd" ? 3 : TIMEOUT_SECONDS,
          // On a stop, a hook that crashes would restart the turn without end.
          ...(event === "PreToolUse" && { onFailure: "block" }),
        },
      ],
    })),
  ),
  otherSettings: [".codex/config.toml"],
  signs: [".codex"],
  trust:
    "Start Codex here once, and trust the folder and then its hooks. `codex exec` skips untrusted hooks without a word.",
  roster: (root) => rosterIn(root, CODEX, agentsIn(root), "default explorer worker"),
  agentFile(name, markdown) {
    const { description, prompt } = partsOfAgent(markdown);
    return { [`${AGENTS}/${name}.toml`]: stringify({ name, description, developer_instructions: prompt }) };
  },
  standIn: {
    say({ hook_event_name: event, prompt, ...rest }) {
      const typed = textOf(prompt)?.replace(/^\/(?=[\w-]+(\s|$))/, "$");
      return withCall(
        { ...rest, hook_event_name: String(event).replace(/Failure$/, ""), prompt: typed },
        CALLS,
      );
    },
    hear({ stdout }) {
      const { reason, systemMessage, hookSpecificOutput } = parseFields(stdout) ?? {};
      const { permissionDecisionReason, additionalContext } = fieldsOf(hookSpecificOutput);
      return {
        block: textOf(permissionDecisionReason ?? reason),
        note: textOf(additionalContext),
        warning: textOf(systemMessage),
      };
    },
    command: commandIn(SETTINGS, CODEX.id),
  },
};

function agentsIn(root: string): ListedAgent[] {
  return namesIn(join(root, AGENTS)).flatMap((file) => {
    const { name, sandbox_mode } = attempt(() => parse(readText(join(root, AGENTS, file)) ?? "")) ?? {};
    const can = sandbox_mode === "read-only" ? "run commands" : "anything";
    return typeof name === "string"
      ? { name, fileName: basename(file, ".toml"), file: `${AGENTS}/${file}`, can }
      : [];
  });
}
