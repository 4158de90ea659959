// What the config names, and the project lacks.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { namesIn, readText } from "@nerviz/basics";
import type { Finding, ProjectContext } from "@nerviz/core";
import { error, type Fault, findingsIn, warning } from "../fault.js";
import type { Options } from "../options.js";
import { answersTo, type List, type Member } from "./members.js";

const BUILT_IN: Readonly<Record<List, readonly string[]>> = {
  agents: ["general-purpose", "explore", "plan", "claude", "statusline-setup"],
  skills: [
    "batch",
    "claude-api",
    "code-review",
    "debug",
    "init",
    "loop",
    "run",
    "security-review",
    "simplify",
    "verify",
  ],
};

export function checkConfig(members: readonly Member[], context: ProjectContext<Options>): Finding[] {
  const { root, classes, options } = context;
  const path = namesIn(root).find((name) => name.startsWith("nerviz.config.")) ?? "package.json";
  const lines = (readText(join(root, path)) ?? "").split("\n");
  const lineOf = (name: string): number =>
    lines.findIndex((line) => ` ${line} `.replace(/[\s"'`,[\]{}]+|: /g, " ").includes(` ${name} `)) + 1 || 1;

  const absent = (["skills", "agents"] as const).flatMap((list) =>
    classes.flatMap((each) =>
      each[list]
        .filter(
          (name) =>
            !members.some((member) => member.list === list && answersTo(member, name)) &&
            !liesElsewhere(name, list, context),
        )
        .map((name) =>
          warning(
            "missing-member",
            lineOf(name),
            `classes.${each.name}.${list} lists \`${name}\`, which does not exist.`,
            "Add it, or correct the name.",
          ),
        ),
    ),
  );
  const strangeClasses = Object.keys(options.classes)
    .filter((name) => !classes.some((each) => each.name === name))
    .map((name): Fault => {
      const fix = `Define it, or name one of: ${classes.map((each) => each.name).join(", ") || "none yet"}.`;
      return error(
        "unknown-class",
        lineOf(name),
        `modes.schema.classes has rules for \`${name}\`, which is not a class.`,
        fix,
      );
    });
  const strangeRoots = options.roots
    .filter((folder) => !existsSync(join(root, folder)))
    .map((folder) =>
      warning(
        "missing-root",
        lineOf(folder),
        `modes.schema.roots names ${folder}, which does not exist.`,
        "Correct the path.",
      ),
    );
  return findingsIn(path, [...absent, ...strangeClasses, ...strangeRoots]);
}

/** In the client, in an installed plugin, or in the user's own folder. */
function liesElsewhere(name: string, list: List, { locate }: ProjectContext): boolean {
  const personal = list === "agents" ? [`agents/${name}.md`] : [`skills/${name}`, `commands/${name}.md`];
  return (
    name.includes(":") ||
    BUILT_IN[list].includes(name.toLowerCase()) ||
    personal.some((path) => existsSync(locate(`~/.claude/${path}`).absolutePath))
  );
}
