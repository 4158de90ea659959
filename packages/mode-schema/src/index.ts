import { defineMode, type Mode, type Written } from "@nerviz/core";
import { namedKey } from "./hooks/named.js";
import { type Options, optionsSchema } from "./options.js";

declare module "@nerviz/core" {
  interface ModeOptions {
    schema: Written<Options>;
  }
}

const SIGNS = [".claude/", ".claude-plugin/", ".mcp.json", "hooks/hooks.json", "SKILL.md"];
/** Only the disk can tell a plugin's folders from any others of these names, so they wait for the stop. */
const PLUGIN_SIGNS = ["skills/", "commands/", "agents/", "hooks/"];

function mayBeOurs(path: string, signs: readonly string[], { roots }: Options): boolean {
  const isOutside = path[0] === "/" || path[1] === ":";
  return (
    !isOutside &&
    (signs.some((sign) => path.includes(sign)) || roots.some((root) => root === "." || path.startsWith(root)))
  );
}

const schema: Mode<Options> = defineMode({
  name: "schema",
  description: "Refuses skills, agents, rules, settings and plugins that the client would drop or misread.",
  options: optionsSchema,
  rules: ({ ignore, requireClass, roots, blockedPlugins }) =>
    [{ ignore }, ...(requireClass ? ["classes"] : []), ...roots, ...blockedPlugins].map((about) => ({
      id: "client-files",
      verdict: "block",
      seenIn: ["diff"],
      about,
    })),
  bounded: true,
  hooks: {
    beforeWrite: (write, context) =>
      write.kind === "write" && mayBeOurs(write.path, SIGNS, context.options)
        ? import("./hooks/write.js").then(({ judgeWrite }) => judgeWrite(write, context))
        : undefined,
    // An agent's own writes have been judged by then.
    async beforeCommit({ scope, files }, context) {
      const own =
        scope === "call"
          ? []
          : (await files()).filter(({ path }) =>
              mayBeOurs(path, [...SIGNS, ...PLUGIN_SIGNS], context.options),
            );
      return own.length > 0
        ? (await import("./hooks/diff.js")).judgeDiff(own, scope === "range", context)
        : undefined;
    },
    async stop(_, context) {
      const signs = [...SIGNS, ...PLUGIN_SIGNS];
      const changes = (await context.changes()).filter(({ path }) => mayBeOurs(path, signs, context.options));
      const hasWork = changes.length > 0 || context.store.list(namedKey(context)).length > 0;
      return hasWork ? (await import("./hooks/stop.js")).judgeStop(changes, context) : undefined;
    },
  },
  commands: {
    schema: {
      description:
        "Find what the client would drop or misread in skills, agents, rules, settings and plugins.",
      operands: "[paths...]",
      gates: true,
      find: async (context) => (await import("./commands.js")).inspect(context),
    },
  },
  doctor: async (context) => (await import("./doctor.js")).examine(context),
});

export default schema;
