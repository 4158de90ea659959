import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { checkHooks } from "../config/hooks.js";
import { checkServers } from "../config/mcp.js";
import type { Field } from "../data/field.js";
import { anyObject, anything, each, faultsOf, matching, object, type Shape, text } from "../data/shapes.js";
import { error, type Fault, withConsequence } from "../fault.js";
import type { Subject } from "../subject.js";

const PATH_KEYS = ["commands", "agents", "skills", "outputStyles", "hooks", "mcpServers", "lspServers"];

const MANIFEST = object(
  {
    name: matching(/^[^ ]+$/, "a name with no spaces, such as my-plugin"),
    version: text,
    dependencies: z.array(anything, "a list"),
    agents: paths("a path that starts with ./ and ends in .md", /^\.\/.*\.md$/),
    skills: paths("a path that starts with ./", /^\.(\/|$)/),
    outputStyles: paths("a path that starts with ./", /^\.\//),
    commands: paths("a path that starts with ./, or an object", /^\.\//, "or inline"),
    mcpServers: paths("a path that starts with ./, or an object", /^\.\/|\.(mcpb|dxt)$/, "or inline"),
    ...each("hooks lspServers", paths("a path that starts with ./, or an object", /^\.\//, "or inline")),
    ...each(
      `displayName description author homepage repository license keywords metadata defaultEnabled settings
      userConfig channels monitors themes workflows experimental`,
      anything,
    ),
  },
  { required: ["name"], harmless: ["category", "tags"] },
);

export function checkManifest(manifest: Field, subject: Subject): Fault[] {
  const inline = (key: string): Field[] =>
    manifest
      .get(key)
      .oneOrMany()
      .filter(({ isObject }) => isObject);
  const absent = PATH_KEYS.flatMap((key) => manifest.get(key).oneOrMany())
    .filter(({ text }) => text?.startsWith("./") && !existsSync(join(subject.home, text)))
    .map(({ name, text, line }) =>
      error(
        "missing-file",
        line,
        `${name} names ${text}, which does not exist.`,
        "Add it, or correct the path.",
      ),
    );
  return [
    ...withConsequence("The client drops the plugin.", faultsOf(MANIFEST, manifest)),
    ...inline("hooks").flatMap((hooks) => checkInlineHooks(hooks, subject)),
    ...inline("mcpServers").flatMap(checkServers),
    ...absent,
  ];
}

function checkInlineHooks(hooks: Field, subject: Subject): readonly Fault[] {
  const wrapped = hooks.get("hooks");
  if (!wrapped.exists) return checkHooks(hooks, subject);
  return [
    error(
      "dead-hook",
      wrapped.line,
      "The hooks under `hooks.hooks` never run.",
      "Put the events directly in `hooks`.",
    ),
  ];
}

function paths(expected: string, pattern: RegExp, inline?: "or inline"): Shape {
  const one = z.union([matching(pattern, expected), ...(inline ? [anyObject] : [])], expected);
  return z.union([z.array(one), one], expected);
}
