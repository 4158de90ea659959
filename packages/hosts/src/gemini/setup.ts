import { dirname, join } from "node:path";
import { type Fields, fieldsOf, lookUp, parseFields, textOf } from "@nerviz/basics";
import { appendRecord } from "@nerviz/basics/records";
import type { HostSetup } from "../host-setup.js";
import type { Spellings } from "../shared/calls.js";
import { entriesIn, forEvents, launcherCommand, TIMEOUT_SECONDS } from "../shared/registration.js";
import { agentMarkdown, markdownAgents, rosterIn } from "../shared/roster.js";
import { commandIn, withCall } from "../shared/stand-in.js";
import { GEMINI } from "./facts.js";

const SETTINGS = ".gemini/settings.json";

const EVENTS: Readonly<Record<string, string>> = {
  SessionStart: "SessionStart",
  UserPromptSubmit: "BeforeAgent",
  PreToolUse: "BeforeTool",
  PostToolUse: "AfterTool",
  PostToolUseFailure: "AfterTool",
  SubagentStop: "BeforeTool",
  Stop: "AfterAgent",
  SessionEnd: "SessionEnd",
};

const CALLS: Spellings = {
  Bash: (input) => ["run_shell_command", input],
  Write: (input) => ["write_file", input],
  Edit: (input) => ["replace", input],
  Read: (input) => ["read_file", input],
  Skill: ({ skill }) => ["activate_skill", { name: skill }],
  Agent: ({ subagent_type }) => [
    "invoke_agent",
    { agent_name: subagent_type, prompt: `Be ${subagent_type}.` },
  ],
};

export const geminiSetup: HostSetup = {
  ...GEMINI,
  ...entriesIn(
    { path: SETTINGS, blank: "{}\n", takesComments: true },
    forEvents([...new Set(Object.values(EVENTS))].join(" "), (event) => {
      // A missing `node` counts as a refusal, and at the end of a turn that would loop.
      const command = `${launcherCommand(GEMINI.id)} ${event === "BeforeTool" ? event : `${event}; exit 0`}`;
      return { hooks: [{ type: "command", name: "nerviz", command, timeout: TIMEOUT_SECONDS * 1000 }] };
    }),
  ),
  otherSettings: [],
  signs: [".gemini", "GEMINI.md"],
  trust:
    "Start Gemini CLI in the project's root, and trust the folder. In a subfolder, or with --skip-trust, it runs no hook.",
  roster: (root) =>
    rosterIn(root, GEMINI, markdownAgents(root, ".gemini/agents"), "generalist codebase_investigator"),
  agentFile: (name, markdown) => ({ [`.gemini/agents/${name}.md`]: agentMarkdown(name, markdown) }),
  standIn: {
    say,
    hear({ stdout }) {
      const { reason, systemMessage, hookSpecificOutput } = parseFields(stdout) ?? {};
      return {
        block: textOf(reason),
        note: textOf(fieldsOf(hookSpecificOutput).additionalContext),
        warning: textOf(systemMessage),
      };
    },
    command: commandIn(SETTINGS, GEMINI.id),
  },
};

function say({
  hook_event_name,
  agent_id,
  agent_type,
  tool_use_id: _,
  error,
  ...rest
}: Fields): Fields | undefined {
  const event = lookUp(EVENTS, String(hook_event_name));
  if (event === undefined) return undefined;
  const ending = hook_event_name === "SubagentStop" && {
    tool_name: "complete_task",
    tool_input: { result: rest.last_assistant_message },
  };
  const payload = withCall(
    {
      ...rest,
      ...ending,
      hook_event_name: event,
      prompt_response: rest.last_assistant_message,
      tool_response: { error },
    },
    CALLS,
  );
  if (agent_id && event === "BeforeTool") {
    const chat = join(dirname(String(rest.transcript_path)), String(rest.session_id), `${agent_id}.jsonl`);
    appendRecord(chat, { type: "user", content: `Be ${agent_type}.` });
    appendRecord(chat, {
      type: "gemini",
      toolCalls: [{ name: payload.tool_name, args: payload.tool_input, status: "scheduled" }],
    });
  }
  return payload;
}
