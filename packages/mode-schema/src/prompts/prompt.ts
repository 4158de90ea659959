// Skills, commands, agents and rules.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { checkHooks } from "../config/hooks.js";
import type { Field, Parsed } from "../data/field.js";
import { faultsOf, filledText, matching, missing } from "../data/shapes.js";
import { error, type Fault, withConsequence } from "../fault.js";
import { isDocumentation, type Subject } from "../subject.js";
import { checkInjections } from "./injections.js";
import { AGENT, RULE, SKILL } from "./keys.js";

const AGENT_DROPPED = "The client drops this agent.";
const agentName = matching(/^[^\s:-][^:]*$/, "a string that has no `:` and does not start with `-`");

export function checkPrompt(subject: Subject, text: string, { data, faults }: Parsed): Fault[] {
  const { kind, homeKind } = subject;
  const mustBeNamed = kind === "agent" && homeKind !== "plugin";
  if (!data)
    return withConsequence(mustBeNamed ? AGENT_DROPPED : "The client ignores all of its keys.", faults);
  const shape = kind === "agent" ? AGENT : kind === "rule" ? RULE : SKILL;
  const hooks = data.get("hooks");
  return [
    ...faults,
    ...withConsequence("The client ignores it.", faultsOf(shape, data)),
    ...(hooks.value && kind !== "rule" ? checkHooks(hooks, subject) : []),
    ...(mustBeNamed ? withConsequence(AGENT_DROPPED, checkIdentity(data)) : []),
    ...(kind === "skill" ? checkPlace(subject) : []),
    ...(shape === SKILL ? checkInjections(text) : []),
  ];
}

/** Whether the file only lies among the prompts: a README, a skill's own material, notes. */
export function isNoPrompt(subject: Subject, { data }: Parsed): boolean {
  const { kind, inner, home } = subject;
  const isDescribed = data?.get("description").exists ?? false;
  if (kind !== "skill")
    return isDocumentation(subject) && data !== undefined && !isDescribed && !data.get("paths").exists;
  const folders = inner.split("/").slice(0, -1);
  const holdsSkill = (depth: number): boolean =>
    existsSync(join(home, ...folders.slice(0, depth), "SKILL.md"));
  if (folders.some((_, depth) => depth > 1 && holdsSkill(depth))) return true;
  return (
    !/(^|\/)SKILL\.md$/.test(inner) &&
    (!isDescribed || isDocumentation(subject) || holdsSkill(folders.length))
  );
}

function checkIdentity(data: Field): Fault[] {
  if (data.members().length === 0)
    return [
      error(
        "missing-key",
        1,
        "The file has no frontmatter.",
        "Start it with a `name` and a `description` between two lines of `---`.",
      ),
    ];
  return Object.entries({ name: agentName, description: filledText }).flatMap(([key, shape]) =>
    data.get(key).exists ? faultsOf(shape, data.get(key)) : missing(data, key),
  );
}

/** A plugin's manifest may name other places, and a root may be a catalog with folders of its own. */
function checkPlace({ homeKind, inner }: Subject): Fault[] {
  if (homeKind !== "claude" || /^skills\/[^/]+\/SKILL\.md$/.test(inner)) return [];
  const name = inner
    .replace(/(\/skill)?\.md$/i, "")
    .split("/")
    .at(-1);
  return [
    error(
      "misplaced-skill",
      1,
      "The client finds no skill at this path.",
      `Move it to .claude/skills/${name}/SKILL.md.`,
    ),
  ];
}
