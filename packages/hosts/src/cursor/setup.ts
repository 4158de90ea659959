import { fieldsOf, lookUp, parseFields, textOf } from "@nerviz/basics";
import type { HostSetup } from "../host-setup.js";
import type { Spellings } from "../shared/calls.js";
import { entriesIn, forEvents, launcherCommand, TIMEOUT_SECONDS } from "../shared/registration.js";
import { agentMarkdown, markdownAgents, rosterIn } from "../shared/roster.js";
import { commandIn, withCall } from "../shared/stand-in.js";
import { CURSOR } from "./facts.js";

const SETTINGS = ".cursor/hooks.json";

/** By Claude Code's name. One name that Cursor does not know voids the whole file. */
const EVENTS: Readonly<Record<string, string>> = {
  SessionStart: "sessionStart",
  UserPromptSubmit: "beforeSubmitPrompt",
  PreToolUse: "preToolUse",
  PostToolUse: "postToolUse",
  PostToolUseFailure: "postToolUseFailure",
  SubagentStop: "subagentStop",
  Stop: "stop",
  SessionEnd: "sessionEnd",
};

const CALLS: Spellings = {
  Bash: (input) => ["Shell", input],
  Edit: (input) => ["Write", input],
  Skill: ({ skill }) => ["Read", { file_path: `.agents/skills/${skill}/SKILL.md` }],
};

export const cursorSetup: HostSetup = {
  ...CURSOR,
  ...entriesIn(
    { path: SETTINGS, blank: '{\n  "version": 1\n}\n' },
    forEvents([...Object.values(EVENTS), "subagentStart", "afterAgentResponse"].join(" "), (event) => ({
      command: `${launcherCommand(CURSOR.id)} ${event}`,
      timeout: TIMEOUT_SECONDS,
      ...(event === "preToolUse" && { failClosed: true }),
    })),
  ),
  otherSettings: [],
  signs: [".cursor", ".cursorrules"],
  trust: "Trust the workspace. `cursor-agent -p` sends no prompt and no stop, so no gate holds there.",
  roster: (root) =>
    rosterIn(root, CURSOR, markdownAgents(root, ".cursor/agents"), "generalPurpose explore shell"),
  agentFile: (name, markdown) => ({ [`.cursor/agents/${name}.md`]: agentMarkdown(name, markdown) }),
  standIn: {
    say({ hook_event_name, session_id, agent_id, agent_type, error, ...rest }) {
      const event = lookUp(EVENTS, String(hook_event_name));
      const conversation_id = event === "subagentStop" ? session_id : (agent_id ?? session_id);
      const common = {
        ...rest,
        conversation_id,
        status: "completed",
        error_message: error,
        subagent_type: agent_type,
      };
      if (rest.tool_name !== "Agent")
        return event === undefined ? undefined : withCall({ ...common, hook_event_name: event }, CALLS);
      const start = {
        ...fieldsOf(rest.tool_input),
        subagent_id: rest.tool_use_id,
        tool_call_id: rest.tool_use_id,
      };
      return event === "preToolUse" ? { ...common, ...start, hook_event_name: "subagentStart" } : undefined;
    },
    hear({ stdout }) {
      const { agent_message, followup_message, additional_context } = parseFields(stdout) ?? {};
      return { block: textOf(agent_message ?? followup_message), note: textOf(additional_context) };
    },
    command: commandIn(SETTINGS, CURSOR.id),
  },
};
