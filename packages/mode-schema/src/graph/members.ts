// Skills and agents, as the config's classes see them.
import { basename, dirname } from "node:path";
import type { ProjectContext } from "@nerviz/core";
import { hasTitle, sectionsOf } from "@nerviz/markdown";
import type { Checked } from "../check.js";
import { error, type Fault } from "../fault.js";
import type { Options } from "../options.js";

export type List = "skills" | "agents";

export interface Member {
  readonly file: Checked;
  readonly list: List;
  /** All that it answers to, the usual one first. */
  readonly names: readonly [string, ...string[]];
}

export function memberOf(file: Checked): Member | undefined {
  const given = file.data?.get("name").text;
  const also = given ? [given] : [];
  if (file.kind === "agent") return { file, list: "agents", names: [given || basename(file.path, ".md")] };
  if (file.kind === "skill")
    return { file, list: "skills", names: [basename(dirname(file.absolutePath)), ...also] };
  if (file.kind !== "command") return undefined;
  const name = file.inner.replace(/^commands\/|(\/SKILL)?\.md$/g, "").replaceAll("/", ":");
  return { file, list: "skills", names: [name, name.slice(name.indexOf(":") + 1)] };
}

/** As core matches them: case does not count, nor an agent's `-` and `_`, and `plugin:name` is a plugin's `name`. */
export function answersTo({ file, list, names }: Member, listed: string): boolean {
  const keyOf = (name: string): string =>
    name
      .normalize()
      .toLowerCase()
      .replace(list === "agents" ? /[\s_-]/g : /^$/, "");
  const spellings = file.homeKind === "claude" ? [listed] : [listed, listed.slice(listed.indexOf(":") + 1)];
  return spellings.some((spelling) => names.some((name) => keyOf(name) === keyOf(spelling)));
}

export function checkClassed(member: Member, context: ProjectContext<Options>): Fault[] {
  if (!context.options.requireClass || classOf(member, context)) return [];
  const fix = `Add it to classes.<class>.${member.list} in Nerviz's config, or ask the user to.`;
  return [
    error("no-class", 1, `\`${member.names[0]}\` is in no class, and modes.schema.requireClass is on.`, fix),
  ];
}

export function checkClassRules(member: Member, context: ProjectContext<Options>): Fault[] {
  const name = classOf(member, context);
  const rules = Object.entries(context.options.classes).find(([each]) => each === name)?.[1];
  const { text, data } = member.file;
  if (!rules || !data) return [];
  const headings = sectionsOf(text).flatMap(({ title, level }) =>
    Array.from(title.matchAll(/(?![\p{L}\d])/gu), ({ index }) => ({ level, title: title.slice(0, index) })),
  );
  const sections = rules.sections
    .filter((wanted) => !headings.some((heading) => hasTitle(heading, wanted)))
    .map((wanted) =>
      error("missing-section", 1, `Class \`${name}\` needs a section "${wanted}".`, "Add that heading."),
    );
  const { maxChars = text.length } = rules;
  if (text.length > maxChars)
    sections.push(
      error(
        "too-long",
        1,
        `It has ${text.length} characters, and class \`${name}\` allows ${maxChars}.`,
        "Cut it, or move a part to a page that it links to.",
      ),
    );
  const model = data.get("model");
  if (!rules.models || rules.models.includes(model.text ?? "inherit")) return sections;
  const message = `Class \`${name}\` does not run on ${model.text ? `\`${model.text}\`` : "an inherited model"}.`;
  return [
    ...sections,
    error("class-model", model.line, message, `Set \`model\` to one of ${rules.models.join(", ")}.`),
  ];
}

function classOf(member: Member, { classes }: ProjectContext): string | undefined {
  return classes.find((each) => each[member.list].some((listed) => answersTo(member, listed)))?.name;
}
