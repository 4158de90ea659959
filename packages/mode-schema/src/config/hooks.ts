// Hook entries, which are the same in settings, in a plugin and in frontmatter.

import { attempt } from "@nerviz/basics";
import * as z from "zod/mini";
import type { Field } from "../data/field.js";
import {
  anyObject,
  each,
  faultsOf,
  filledText,
  flag,
  type Members,
  mapOf,
  missing,
  object,
  oneOf,
  type Shape,
  text,
  texts,
} from "../data/shapes.js";
import { nearMiss, strangeKey } from "../data/spelling.js";
import { error, type Fault, withConsequence } from "../fault.js";
import type { Subject } from "../subject.js";
import { checkCommand } from "./hook-command.js";

/** A faulty entry under one of these makes the client drop all that stands beside it. */
const GATES = ["PreToolUse", "PermissionRequest"];
const TOOL_EVENTS = [...GATES, "PostToolUse", "PostToolUseFailure", "PermissionDenied"];
export const EVENTS: readonly string[] = [
  ...TOOL_EVENTS,
  ...`SessionStart SessionEnd Setup InstructionsLoaded UserPromptSubmit UserPromptExpansion PostToolBatch Notification
    MessageDisplay SubagentStart SubagentStop Stop StopFailure TaskCreated TaskCompleted TeammateIdle ConfigChange
    CwdChanged DirectoryAdded FileChanged WorktreeCreate WorktreeRemove PreCompact PostCompact Elicitation
    ElicitationResult PreModelSwitch PostModelSwitch`.split(/\s+/),
];
const TOOLS = "Bash PowerShell Read Write Edit NotebookEdit Glob Grep Skill Agent WebFetch WebSearch".split(
  " ",
);

const NOTES = { harmless: ["description", "comment", "name", "id"] };
const onFailure = oneOf("block", "continue");
const HANDLERS: Readonly<Record<string, Shape>> = {
  command: handler(["command"], {
    ...each("async asyncRewake", flag),
    args: texts,
    shell: oneOf("bash", "powershell"),
    onFailure,
  }),
  http: handler(["url"], { headers: mapOf(text), allowedEnvVars: texts, onFailure }),
  mcp_tool: handler(["server", "tool"], { input: anyObject, onFailure }),
  prompt: handler(["prompt"], { model: text, continueOnBlock: flag }),
  agent: handler(["prompt"], { model: text }),
};

const GROUP = object(
  { matcher: text, hooks: z.array(anyObject, "a list of handlers") },
  { ...NOTES, required: ["hooks"] },
);
const GROUPS = z.array(GROUP, 'a list of { "matcher", "hooks" } entries');

/** `hooks` is the object whose keys are events. */
export function checkHooks(hooks: Field, subject: Subject): readonly Fault[] {
  if (!hooks.isObject)
    return hooks.exists ? withConsequence("No hook of this file runs.", faultsOf(anyObject, hooks)) : [];
  return hooks.members().flatMap((event) => {
    if (!EVENTS.includes(event.key)) return strangeEvent(event, hooks);
    const cost = GATES.includes(event.key)
      ? "The client drops every hook of this file."
      : "That hook never runs.";
    return [
      ...withConsequence(cost, [
        ...faultsOf(GROUPS, event),
        ...event.items().flatMap((group) => group.get("hooks").items().flatMap(checkHandler)),
      ]),
      ...event.items().flatMap((group) => checkGroup(group, event.key, subject)),
    ];
  });
}

function strangeEvent(event: Field, hooks: Field): Fault[] {
  const meant = nearMiss(event.key, EVENTS);
  if (!meant) return strangeKey(event, hooks, [], NOTES);
  return [
    error(
      "misspelled-key",
      event.line,
      `${event.name} is not an event, so its hooks never run.`,
      `Write \`${meant}\`.`,
    ),
  ];
}

function handler(required: readonly string[], members: Members): Shape {
  const timeout = z.number("a number above 0").check(z.positive("a number above 0"));
  const common = { ...each("type if statusMessage bash powershell", text), timeout, once: flag };
  return object({ ...common, ...each(required.join(" "), filledText), ...members }, { ...NOTES, required });
}

function checkHandler(entry: Field): readonly Fault[] {
  if (!entry.isObject) return [];
  const type = entry.get("type");
  if (!type.exists) return [missing(entry, "type")];
  const shape = Object.entries(HANDLERS).find(([name]) => name === type.value)?.[1];
  return shape ? faultsOf(shape, entry) : faultsOf(oneOf(...Object.keys(HANDLERS)), type);
}

/** Entries that the client accepts, and that can never run. */
function checkGroup(group: Field, event: string, subject: Subject): Fault[] {
  const handlers = group.get("hooks").items();
  const commands = handlers.flatMap((entry) => checkCommand(entry, subject));
  if (TOOL_EVENTS.includes(event)) return [...checkMatcher(group.get("matcher")), ...commands];
  const message = `A hook with \`if\` never runs at ${event}, which is about no tool.`;
  const conditions = handlers.map((entry) => entry.get("if")).filter(({ text }) => text);
  return [...conditions.map(({ line }) => error("dead-hook", line, message, "Remove `if`.")), ...commands];
}

function checkMatcher(matcher: Field): Fault[] {
  const { text: pattern = "" } = matcher;
  const dead = (why: string, fix: string): Fault[] => [
    error("dead-matcher", matcher.line, `The matcher \`${pattern}\` ${why}.`, fix),
  ];
  if (/^[\w ,|-]*$/.test(pattern) || pattern === "*") {
    const names = pattern.split(/[ ,|]+/);
    const meant = TOOLS.find(
      (tool) => !names.includes(tool) && names.some((name) => name.toLowerCase() === tool.toLowerCase()),
    );
    return meant ? dead("misses its tool, because case counts", `Write \`${meant}\`.`) : [];
  }
  const tool = TOOLS.find((name) => pattern.startsWith(`${name}(`) && /^\w+\([^()]+\)$/.test(pattern));
  if (tool && /[ :*/]/.test(pattern))
    return dead(
      "is a permission rule, and a matcher sees only the tool's name",
      `Match \`${tool}\`, and give the rule to the handler's \`if\`.`,
    );
  if (attempt(() => new RegExp(pattern))) return [];
  return dead("is not a valid regular expression", "Correct it, or list tool names with `|` between them.");
}
