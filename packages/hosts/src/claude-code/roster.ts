// Skills and agents are read from disk when one is called, so no cache has to follow their files.

import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { among, attempt, namesIn, readText, textOf } from "@nerviz/basics";
import type { Platform, Skill } from "@nerviz/core/engine";
import { fieldsIn } from "@nerviz/markdown/fields";
import type { ListedAgent } from "../host-setup.js";
import { clientFolder } from "./folders.js";
import { DEFAULT_AGENT } from "./tools.js";

/** With only these, an agent can neither write a file nor start something that does. */
const READING_TOOLS = "Read Grep Glob LS LSP NotebookRead WebFetch WebSearch TodoWrite AskUserQuestion";

export const BUILT_IN_AGENTS: readonly string[] = [DEFAULT_AGENT, "Explore", "Plan"];

/** A skill answers to its folder's name and to the name in its frontmatter. */
export function findSkill(name: string, root: string, platform: Platform): Skill {
  const homes = [clientFolder(platform), join(root, ".claude")];
  const found =
    homes.map((home) => readSkill(join(home, "skills", name))).find(Boolean) ??
    homes.flatMap(skillsIn).find((skill) => skill.names.includes(name)) ??
    homes.map((home) => readCommand(home, name)).find(Boolean);
  return { ...found, names: [...new Set([name, ...(found?.names ?? [])])] };
}

/** The project's skills and commands, or with `home` those of another of the client's folders. */
export function listSkills(root: string, home: string = join(root, ".claude")): Skill[] {
  const commands = markdownIn(join(home, "commands"));
  return [
    ...skillsIn(home),
    ...commands.map((file) => ({ names: [file.slice(0, -".md".length).replace(/[\\/]/g, ":")] })),
  ];
}

/** An agent goes by the name in its frontmatter, whatever its file is called. */
export function listAgents(root: string): ListedAgent[] {
  const folder = join(root, ".claude", "agents");
  return markdownIn(folder).flatMap((file) => {
    const { name, tools } = fieldsIn(readText(join(folder, file)) ?? "");
    const fileName = basename(file, ".md");
    return typeof name === "string"
      ? { name, fileName, file: `.claude/agents/${fileName}.md`, can: abilityOf(tools) }
      : [];
  });
}

/** `tools` is a list, or names with commas between them. Each may have a rule in brackets. */
function abilityOf(tools: unknown): ListedAgent["can"] {
  const names = [tools]
    .flat()
    .join()
    .replace(/\(.*?\)/g, "")
    .match(/[\w*-]+/g) ?? ["*"];
  const others = names.filter((name) => !among(READING_TOOLS, name));
  if (others.length === 0) return "read";
  return others.every((name) => name === "Bash") ? "run commands" : "anything";
}

function skillsIn(home: string): Skill[] {
  return skillsUnder(join(home, "skills"));
}

export function skillsUnder(folder: string): Skill[] {
  return namesIn(folder).flatMap((name) => readSkill(join(folder, name)) ?? []);
}

function readSkill(folder: string): Skill | undefined {
  const text = readText(join(folder, "SKILL.md"));
  if (text === undefined) return undefined;
  return skillOf([...new Set([basename(folder), textOf(fieldsIn(text).name) ?? basename(folder)])], text);
}

function readCommand(home: string, name: string): Skill | undefined {
  const text = readText(`${join(home, "commands", ...name.split(":"))}.md`);
  return text === undefined ? undefined : skillOf([name], text);
}

function skillOf(names: readonly string[], text: string): Skill {
  const { context, agent } = fieldsIn(text);
  return context === "fork" ? { names, forksInto: textOf(agent) ?? DEFAULT_AGENT } : { names };
}

export function markdownIn(folder: string): string[] {
  const names = attempt(() => readdirSync(folder, { recursive: true, encoding: "utf8" })) ?? [];
  return names.filter((name) => name.endsWith(".md")).sort();
}
