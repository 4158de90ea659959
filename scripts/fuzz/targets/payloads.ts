import { join } from "node:path";
import { parseFields } from "@nerviz/basics";
import { expectNoFailure, withAllModes } from "../project.js";
import type { Target } from "../target.js";

const CALLS = {
  Bash: { command: "cd src && echo 'import \"../infra/db\"' > domain/a.ts; git commit -am a" },
  Write: { file_path: "src/domain/a.ts", content: 'import { db } from "../infra/db.js";\n' },
  Edit: { file_path: "docs/specs/order/spec.md", old_string: "approved", new_string: "draft" },
  Read: { file_path: ".env" },
  Skill: { skill: "design" },
  Agent: { subagent_type: "developer", prompt: "Build it." },
  AskUserQuestion: { questions: [{ question: "Which?" }] },
};
const agent = { agent_id: "a1", agent_type: "developer" };
const tool_response = { status: "forked", agentId: "a1", answers: { "Which?": "This." } };
const background_tasks = [{ id: "a1", type: "subagent", status: "running", agent_type: "developer" }];
const EVENTS: [string, object][] = [
  ["SessionStart", { source: "resume" }],
  ["UserPromptSubmit", { prompt: "/design an order", prompt_id: "p1" }],
  ["UserPromptExpansion", { command_name: "design" }],
  ["SubagentStart", agent],
  ["SubagentStop", agent],
  ["Stop", { last_assistant_message: "Done.", stop_hook_active: false, background_tasks }],
  ["ConfigChange", { file_path: ".claude/settings.json" }],
  ["StopFailure", { error: "rate_limit" }],
  ["SessionEnd", { reason: "clear" }],
  ...Object.entries(CALLS).flatMap(([tool_name, tool_input]): [string, object][] => {
    const call = { tool_name, tool_input, tool_use_id: "t1" };
    return [
      ["PreToolUse", call],
      ["PreToolUse", { ...call, ...agent }],
      ["PostToolUse", { ...call, tool_response, duration_ms: 5 }],
      ["PostToolUseFailure", { ...call, error: "Exit code 1" }],
    ];
  }),
];

export const target: Target = {
  seeds: EVENTS.map(([event, fields]) => JSON.stringify({ event, session_id: "s", cwd: ".", ...fields })),
  tokens: [..."*[]{}()~$:%", "C:\\", "//", ".git/", ".claude/", "<task-notification>"],
  isJson: true,
  run: (loop) =>
    withAllModes((session) =>
      loop(async (text) => {
        const { event, cwd, ...fields } = parseFields(text) ?? {};
        // The modes run git where the agent stands, so that stays inside the project.
        const inside = typeof cwd === "string" ? join(session.root, join("/", cwd)) : cwd;
        // The client's ids are short. One that no file can be named after rightly ends in a warning.
        const session_id = JSON.stringify(fields.session_id)?.slice(0, 12);
        const isKnown = EVENTS.some(([name]) => name === event);
        if (isKnown)
          expectNoFailure(await session.send(String(event), { ...fields, session_id, cwd: inside }));
      }),
    ),
};
