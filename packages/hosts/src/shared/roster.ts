import { basename, join } from "node:path";
import { readText, textOf } from "@nerviz/basics";
import { fieldsIn } from "@nerviz/markdown/fields";
import { markdownIn, skillsUnder } from "../claude-code/roster.js";
import type { ListedAgent, Roster } from "../host-setup.js";
import type { Facts } from "./facts.js";

export function rosterIn(
  root: string,
  { skills }: Facts,
  agents: readonly ListedAgent[],
  builtIn: string,
): Roster {
  return {
    skills: skills.flatMap((folder) =>
      skillsUnder(join(root, folder)).map((skill) => ({
        ...skill,
        files: skill.names.map((name) => `${folder}/${name}/SKILL.md`),
      })),
    ),
    agents,
    builtInAgents: builtIn.split(" "),
  };
}

export function markdownAgents(root: string, folder: string): ListedAgent[] {
  return markdownIn(join(root, folder)).map((file) => {
    const { name, readonly } = fieldsIn(readText(join(root, folder, file)) ?? "");
    const fileName = basename(file).replace(/(\.agent)?\.md$/, "");
    return {
      name: textOf(name) ?? fileName,
      fileName,
      file: `${folder}/${file}`,
      can: readonly === true ? "read" : "anything",
    };
  });
}

/** The parts of Claude Code's definition of an agent that every host understands. Its class limits what it may do. */
export function partsOfAgent(markdown: string): { description: string; prompt: string } {
  return {
    description: textOf(fieldsIn(markdown).description) ?? "",
    prompt: markdown.replace(/^---\n[\s\S]*?\n---\n/, ""),
  };
}

export function agentMarkdown(name: string, markdown: string, more = ""): string {
  const { description, prompt } = partsOfAgent(markdown);
  return `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n${more}---\n${prompt}`;
}
