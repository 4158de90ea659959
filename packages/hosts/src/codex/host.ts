import { type Fields, fieldsOf, lookUp, parseFields, textOf } from "@nerviz/basics";
import type { Detail, Host, Place } from "@nerviz/core/engine";
import { DENIALS, jsonReply } from "../off.js";
import { hostOf } from "../shared/adapter.js";
import { around, callOf, skillRead } from "../shared/calls.js";
import { endOf, promptOf, startOf, stopOf } from "../shared/details.js";
import { skillFolders } from "../shared/facts.js";
import { CODEX } from "./facts.js";
import { fromCodex } from "./tools.js";

/** A command that does nothing but print one file. */
const PRINTS_FILE =
  /^\s*(?:cat|head(?: -n ?\d+)?|sed -n ['"]?[\d,$]+p['"]?) +(?:'([^']+)'|"([^"]+)"|(\S+))\s*$/;
const BARE_SHELL = /^\s*(?:exec +)?(?:\S*\/)?(?:ba|z|da|k|fi)?sh(?: +--?(?:[il]+|login|norc|noprofile))*\s*$/;
const UNSEEN_INPUT =
  "Nerviz cannot see what is typed into a running shell. Run each command as a call of its own.";

const READERS: Readonly<Record<string, (payload: Fields, place: Place) => Detail[] | Promise<Detail[]>>> = {
  SessionStart: ({ source }) => [startOf(source)],
  // With an agent's id, it is that agent's task.
  UserPromptSubmit: async ({ prompt, agent_id }, place) =>
    typeof prompt === "string" && !agent_id ? promptOf(prompt, await typedSkills(prompt, place)) : [],
  PreToolUse: (payload) => (payload.review_only === true ? [] : toolEvents(payload, false)),
  PostToolUse: (payload) => toolEvents(payload, true),
  SubagentStart: () => [{ kind: "agentStart" }],
  SubagentStop: (payload) => [stopOf("agentStop", payload.last_assistant_message, payload.stop_hook_active)],
  Stop: (payload) => [stopOf("stop", payload.last_assistant_message, payload.stop_hook_active)],
  SessionEnd: ({ reason }) => [endOf(reason)],
};

export const codex: Host = hostOf({
  facts: CODEX,
  sessionOf: ({ session_id }) => textOf(session_id),
  async read(payload, notes, place) {
    const { hook_event_name: event, agent_id: id, agent_type: type, tool_name: tool } = payload;
    // An agent's payloads name the agent's own file.
    if (!id && typeof payload.transcript_path === "string") notes.set("transcript", payload.transcript_path);
    const isBare =
      event === "PreToolUse" &&
      tool === "Bash" &&
      BARE_SHELL.test(String(fieldsOf(payload.tool_input).command));
    return {
      details: (await lookUp(READERS, String(event))?.(payload, place)) ?? [],
      cwd: textOf(payload.cwd),
      transcript: id ? notes.get("transcript") : textOf(payload.transcript_path),
      agent: typeof id === "string" ? { id, type: textOf(type) ?? "default" } : undefined,
      refusal: isBare ? UNSEEN_INPUT : undefined,
    };
  },
  // One key that Codex does not know beside a denial, and the call runs.
  reply(kind, { block, note, warning }, { hook_event_name: hookEventName }) {
    if (block)
      return jsonReply(kind === "beforeTool" ? DENIALS.codex(block) : { decision: "block", reason: block });
    return jsonReply({
      systemMessage: warning,
      hookSpecificOutput: note && { hookEventName, additionalContext: note },
    });
  },
});

function toolEvents(
  { tool_use_id, tool_name, tool_input, tool_response }: Fields,
  isAfter: boolean,
): Detail[] {
  const call = callOf(textOf(tool_use_id) ?? "", fromCodex(String(tool_name), fieldsOf(tool_input)));
  const printed =
    call.action?.kind === "shell" ? PRINTS_FILE.exec(call.action.command)?.slice(1).join("") : undefined;
  const agentId = call.tool === "Agent" ? textOf(parseFields(textOf(tool_response))?.agent_id) : undefined;
  return [call, ...skillRead(printed, call)].map((each) => around(each, isAfter && { agentId }));
}

/** `$name`, anywhere in the prompt. `$HOME` is no skill, so only those that exist count. */
async function typedSkills(prompt: string, { root, platform }: Place): Promise<string[]> {
  const words = new Set(prompt.match(/(?<=(?<![\w$])\$)[\w-]+/g));
  if (words.size === 0) return [];
  const { skillsUnder } = await import("../claude-code/roster.js");
  const known = skillFolders(CODEX, root, platform)
    .flatMap(skillsUnder)
    .flatMap(({ names }) => names);
  return [...words].filter((word) => known.includes(word));
}
