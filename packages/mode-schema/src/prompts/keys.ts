// The frontmatter of each kind of prompt file.
import * as z from "zod/mini";
import { anything, each, type Members, object, oneOf, type Shape, text } from "../data/shapes.js";

const words = z.union([text, z.array(text)], "a string or a list of strings");
const scalar = z.custom(
  (value) => typeof value !== "object",
  "a string. Put it in quotes if it starts with [ or {",
);
const spelled = (pattern: RegExp, expected: string): Shape =>
  z.custom((value) => pattern.test(String(value)), expected);
const toggle = spelled(/^(true|false|yes|no|on|off|1|0)$/i, "true or false");
const effort = spelled(/^(low|medium|high|xhigh|max|\d+)$/i, "one of low, medium, high, xhigh, max");
const turns = spelled(/^[1-9]\d*$/, "a whole number above 0");

/** Notes for people, and other tools' keys that lie a letter from one of the client's. */
const harmless = `version tags author authors category title license compatibility metadata keywords source
  created updated homepage repository dependencies mode models agents`.split(/\s+/);

export const SKILL: Shape = frontmatter({
  ...each("name description when_to_use", scalar),
  ...each("allowed-tools disallowed-tools paths", words),
  ...each("disable-model-invocation user-invocable background", toggle),
  ...each("model agent", text),
  ...each("argument-hint arguments hooks", anything),
  effort,
  context: oneOf("fork", "inline"),
  shell: oneOf("bash", "powershell"),
});

export const AGENT: Shape = frontmatter(
  {
    ...each("tools disallowedTools skills", words),
    ...each("model initialPrompt", text),
    ...each("name description mcpServers hooks color", anything),
    effort,
    background: toggle,
    maxTurns: turns,
    permissionMode: oneOf("default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"),
    memory: oneOf("user", "project", "local"),
    isolation: oneOf("worktree", "remote"),
  },
  { "allowed-tools": "tools" },
);

export const RULE: Shape = frontmatter({ paths: words, ...each("name description", anything) });

/** A key with no value is as good as left out. */
function frontmatter(members: Members, confused: Readonly<Record<string, string>> = {}): Shape {
  const optional = Object.entries(members).map(([key, shape]) => [key, z.nullable(shape)]);
  return object(Object.fromEntries(optional), { harmless, confused });
}
