import { dirname, join } from "node:path";
import { statsOf } from "@nerviz/basics";
import type { Field } from "../data/field.js";
import { commandsIn, scriptOf } from "../data/words.js";
import { error, type Fault, warning } from "../fault.js";
import type { Subject } from "../subject.js";

/** Only a script beside the file is looked for. One elsewhere may be made by a build or an install. */
const OWN_SCRIPT: Readonly<Record<Subject["homeKind"], RegExp | undefined>> = {
  claude: /^(?:\$\{?CLAUDE_PROJECT_DIR\}?\/|\.\/)?(\.claude\/[^$*]+)$/,
  plugin: /^\$\{?CLAUDE_PLUGIN_ROOT\}?\/([^$*]+)$/,
  root: undefined,
};

export function checkCommand(handler: Field, subject: Subject): Fault[] {
  const [command, args] = [handler.get("command"), handler.get("args")];
  if (handler.get("type").value !== "command" || !command.text) return [];
  if (!Array.isArray(args.value)) {
    // A longer line may test for the script first, or have a fallback.
    const [only, ...others] = commandsIn(command.text);
    return [
      ...(only && others.length === 0 ? checkScript(only, command, subject) : []),
      ...unquotedRoot(command),
    ];
  }
  const dead = (message: string, fix: string): Fault[] => [error("dead-hook", command.line, message, fix)];
  if (/^[\w.-]+ /.test(command.text))
    return dead(
      "With `args` there is no shell, so all of `command` is taken for a program's name.",
      "Move its other words into `args`.",
    );
  const argv = [command.text, ...args.items().map(({ text = "" }) => text)];
  const variable = argv.map((word) => /^\$(CLAUDE_[A-Z_]+)\/\S*$/.exec(word)?.[1]).find(Boolean);
  if (variable)
    return dead(
      `With \`args\` there is no shell, so \`$${variable}\` stays as it is written.`,
      `Write \`\${${variable}}\`.`,
    );
  return checkScript(argv, command, subject);
}

function unquotedRoot({ text = "", line }: Field): Fault[] {
  // A shell splits neither what is quoted nor what is assigned.
  const bare = text
    .replace(/\\.|"(?:\$\([^()]*\)|\\.|[^"\\])*"|'[^']*'/gs, "_")
    .replace(/(^|\s)\w+=\S*|\[\[.*?\]\]/g, " ");
  const [whole, name] = /\$\{?(CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA))\b\}?/.exec(bare) ?? [];
  if (name === undefined) return [];
  const message = `\`${name}\` is not quoted, so the hook does not run where that path has a space.`;
  return [warning("unquoted-root", line, message, `Write "${whole}", with the quotes.`)];
}

function checkScript(argv: readonly string[], command: Field, { home, homeKind }: Subject): Fault[] {
  const script = scriptOf(argv) ?? "";
  const path = OWN_SCRIPT[homeKind]?.exec(script)?.[1];
  if (!path || /(^|\/)(node_modules|dist|build|target|\.venv)\//.test(path)) return [];
  const mode = statsOf(join(homeKind === "claude" ? dirname(home) : home, path))?.mode;
  if (mode === undefined)
    return [
      error(
        "missing-file",
        command.line,
        `The hook runs ${path}, which does not exist.`,
        "Add the script, or correct the path.",
      ),
    ];
  if (script !== argv[0] || process.platform === "win32" || mode & 0o111) return [];
  return [
    error(
      "not-executable",
      command.line,
      `The hook runs ${path}, which is not executable.`,
      "Run `chmod +x` on it, or name its interpreter first.",
    ),
  ];
}
