// Skills and agents are read from disk when one is called, so no cache has to follow their files.

import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { attempt, namesIn, readText } from "@nerviz/basics";
import { plainListOf, plainValueOf } from "@nerviz/markdown/fields";
import type { Skill } from "../happening.js";
import type { Platform } from "../paths/platform.js";
import { clientFolder } from "./folders.js";
import { DEFAULT_AGENT } from "./tools.js";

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
export function listAgents(root: string): { name: string; fileName: string; tools: string[] | undefined }[] {
  const folder = join(root, ".claude", "agents");
  return markdownIn(folder).flatMap((file) => {
    const text = readText(join(folder, file)) ?? "";
    const name = plainValueOf(text, "name");
    return name === undefined
      ? []
      : [{ name, fileName: basename(file, ".md"), tools: plainListOf(text, "tools") }];
  });
}

function skillsIn(home: string): Skill[] {
  const folder = join(home, "skills");
  return namesIn(folder).flatMap((name) => readSkill(join(folder, name)) ?? []);
}

function readSkill(folder: string): Skill | undefined {
  const text = readText(join(folder, "SKILL.md"));
  if (text === undefined) return undefined;
  return skillOf([...new Set([basename(folder), plainValueOf(text, "name") ?? basename(folder)])], text);
}

function readCommand(home: string, name: string): Skill | undefined {
  const text = readText(`${join(home, "commands", ...name.split(":"))}.md`);
  return text === undefined ? undefined : skillOf([name], text);
}

function skillOf(names: readonly string[], text: string): Skill {
  return plainValueOf(text, "context") === "fork"
    ? { names, forksInto: plainValueOf(text, "agent") ?? DEFAULT_AGENT }
    : { names };
}

function markdownIn(folder: string): string[] {
  const names = attempt(() => readdirSync(folder, { recursive: true, encoding: "utf8" })) ?? [];
  return names.filter((name) => name.endsWith(".md")).sort();
}
