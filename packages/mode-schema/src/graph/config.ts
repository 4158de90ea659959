// What the config names, and the project lacks.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { among, namesIn, readText } from "@nerviz/basics";
import type { Finding, ProjectContext } from "@nerviz/core";
import type { Options } from "../options.js";
import { answersTo, type List, type Member } from "./members.js";

const BUILT_IN: Readonly<Record<List, string>> = {
  agents: "general-purpose explore plan claude statusline-setup",
  skills: "batch claude-api code-review debug init loop run security-review simplify verify",
};

export function checkConfig(members: readonly Member[], context: ProjectContext<Options>): Finding[] {
  const { root, classes, options } = context;
  const path = namesIn(root).find((name) => name.startsWith("nerviz.config.")) ?? "package.json";
  const lines = (readText(join(root, path)) ?? "").split("\n");
  const finding = (
    rule: string,
    severity: Finding["severity"],
    name: string,
    message: string,
    fix: string,
  ): Finding => {
    const line = lines.findIndex((each) => among(each.replace(/[\s"'`,[\]{}]+|:( |$)/g, " "), name)) + 1 || 1;
    return { rule, severity, path, line, message, fix };
  };
  const absent = (["skills", "agents"] as const).flatMap((list) =>
    classes.flatMap((each) =>
      each[list].flatMap((name) => {
        const isHere = members.some((member) => member.list === list && answersTo(member, name));
        if (isHere || liesElsewhere(name, list, context)) return [];
        const message = `classes.${each.name}.${list} lists \`${name}\`, which does not exist.`;
        return finding("missing-member", "warning", name, message, "Add it, or correct the name.");
      }),
    ),
  );
  const known = classes.map(({ name }) => name);
  const strangeClasses = Object.keys(options.classes).flatMap((name) => {
    const message = `modes.schema.classes has rules for \`${name}\`, which is not a class.`;
    const fix = `Define it, or name one of: ${known.join(", ") || "none yet"}.`;
    return known.includes(name) ? [] : finding("unknown-class", "error", name, message, fix);
  });
  const strangeRoots = options.roots.flatMap((folder) => {
    const message = `modes.schema.roots names ${folder}, which does not exist.`;
    return existsSync(join(root, folder))
      ? []
      : finding("missing-root", "warning", folder, message, "Correct the path.");
  });
  return [...absent, ...strangeClasses, ...strangeRoots];
}

/** In the client, in an installed plugin, or in the user's own folder. */
function liesElsewhere(name: string, list: List, { locate }: ProjectContext): boolean {
  const personal = list === "agents" ? [`agents/${name}.md`] : [`skills/${name}`, `commands/${name}.md`];
  return (
    name.includes(":") ||
    among(BUILT_IN[list], name.toLowerCase()) ||
    personal.some((path) => existsSync(locate(`~/.claude/${path}`).absolutePath))
  );
}
