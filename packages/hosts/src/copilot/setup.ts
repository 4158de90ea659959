import { parseFields, textOf } from "@nerviz/basics";
import type { HostSetup } from "../host-setup.js";
import type { Spellings } from "../shared/calls.js";
import { launcherArguments, ownFile, TIMEOUT_SECONDS } from "../shared/registration.js";
import { agentMarkdown, markdownAgents, rosterIn } from "../shared/roster.js";
import { commandIn, withCall } from "../shared/stand-in.js";
import { COPILOT } from "./facts.js";

const SETTINGS = ".github/hooks/nerviz.json";
/** This spelling picks the format of the payloads. */
const EVENTS =
  "SessionStart UserPromptSubmit PreToolUse PostToolUse PostToolUseFailure SubagentStart SubagentStop Stop SessionEnd";

const CALLS: Spellings = {
  Write: ({ file_path, content }) => ["Write", { path: file_path, file_text: content }],
  Edit: ({ file_path, old_string, new_string }) => [
    "Edit",
    { path: file_path, old_str: old_string, new_str: new_string },
  ],
  Read: ({ file_path }) => ["Read", { path: file_path }],
  Skill: (input) => ["skill", input],
  Agent: ({ subagent_type }) => ["Agent", { agent_type: subagent_type }],
};

function hooksFile(): string {
  const handler = (event: string): object => ({
    type: "command",
    exec: "node",
    args: [...launcherArguments(COPILOT.id), event],
    timeoutSec: TIMEOUT_SECONDS,
  });
  const hooks = Object.fromEntries(EVENTS.split(" ").map((event) => [event, [handler(event)]]));
  return `${JSON.stringify({ version: 1, hooks }, null, 2)}\n`;
}

export const copilotSetup: HostSetup = {
  ...COPILOT,
  ...ownFile(SETTINGS, hooksFile),
  otherSettings: [".github/copilot/settings.json"],
  signs: [".copilot", ".github/copilot-instructions.md", ".github/agents", ".github/hooks", ".github/skills"],
  trust:
    "Trust the folder in Copilot, and let it remember that. `copilot -p` skips an untrusted folder's hooks without a word.",
  roster: (root) =>
    rosterIn(
      root,
      COPILOT,
      markdownAgents(root, ".github/agents"),
      "explore task general-purpose code-review",
    ),
  agentFile: (name, markdown) => ({ [`.github/agents/${name}.agent.md`]: agentMarkdown(name, markdown) }),
  standIn: {
    say({ tool_use_id: _, ...payload }) {
      const { agent_id, session_id } = payload;
      return withCall(
        agent_id ? { ...payload, session_id: agent_id, parent_agent_id: session_id } : payload,
        CALLS,
      );
    },
    hear({ exitCode, stdout, stderr }) {
      const { permissionDecision, permissionDecisionReason, reason, additionalContext } =
        parseFields(stdout) ?? {};
      const text = textOf(permissionDecisionReason ?? reason);
      const halt = permissionDecision === "ask" ? { ask: text } : { block: text };
      return { ...halt, note: textOf(additionalContext), warning: exitCode === 2 ? stderr : undefined };
    },
    command: commandIn(SETTINGS, COPILOT.id),
  },
};
