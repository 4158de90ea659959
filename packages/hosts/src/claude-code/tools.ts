import { decodeText, type Fields, isFields, textOf } from "@nerviz/basics";
import type { ToolAction } from "@nerviz/core/engine";

export const DEFAULT_AGENT = "general-purpose";

/** The client's tools, by what they do. */
export const TOOLS = {
  write: ["Write", "Edit", "NotebookEdit"],
  read: ["Read", "Grep"],
  shell: ["Bash", "Monitor", "PowerShell"],
  start: ["Skill", "Agent", "Workflow"],
  question: ["AskUserQuestion"],
} as const;

const READING_VERBS = "get list read view query fetch describe resolve search find".split(" ");

/** Every tool of an MCP server but those whose name says that they only read. It has no `|`, which separates matchers. */
export const EXTERNAL_TOOLS: string = `mcp__.+__${READING_VERBS.map((verb) => `(?!${verb}(?!.*eplace))`).join("")}.+`;

type ToolName = (typeof TOOLS)[keyof typeof TOOLS][number];
type Reader = (input: Fields) => ToolAction | undefined;

const shell =
  (dialect: "bash" | "powershell"): Reader =>
  ({ command }) =>
    typeof command === "string" ? { kind: "shell", command, dialect } : undefined;
const read = (file: unknown): ToolAction | undefined =>
  typeof file === "string" ? { kind: "read", file } : undefined;

const READERS: Record<ToolName, Reader> = {
  Write: ({ file_path, content }) =>
    write(file_path, () => (typeof content === "string" ? decodeText(Buffer.from(content)) : undefined)),
  Edit: (input) => write(input.file_path, (read) => applyEdit(read() ?? "", input)),
  NotebookEdit: ({ notebook_path }) => write(notebook_path, () => undefined),
  Read: ({ file_path }) => read(file_path),
  Grep: (input) => ({ kind: "read", file: textOf(input.path) || ".", search: ripgrepArguments(input) }),
  Bash: shell("bash"),
  Monitor: shell("bash"),
  PowerShell: shell("powershell"),
  // The client takes a skill's name with a leading slash too.
  Skill: ({ skill }) =>
    typeof skill === "string" ? { kind: "skill", name: skill.trim().replace(/^\//, "") } : undefined,
  Agent: ({ subagent_type }) => ({ kind: "agent", name: textOf(subagent_type) || DEFAULT_AGENT }),
  Workflow: ({ script }) => {
    const named = [...(textOf(script) ?? "").matchAll(/\bagentType["']?\s*:\s*["'`]([^"'`$]+)["'`]/g)];
    return { kind: "workflow", agents: [...new Set(named.map(([, type = ""]) => type))] };
  },
  AskUserQuestion: (input) => ({ kind: "question", text: questionsIn(input) }),
};

/** Nothing for an unknown tool, or for another host's tool of the same name and other fields. */
export function actionOf(tool: string, input: Fields): ToolAction | undefined {
  if (tool.startsWith("mcp__") && new RegExp(EXTERNAL_TOOLS).test(tool)) return { kind: "external" };
  return Object.hasOwn(READERS, tool) ? READERS[tool as ToolName](input) : undefined;
}

function write(
  file: unknown,
  contentAfter: (ToolAction & { kind: "write" })["contentAfter"],
): ToolAction | undefined {
  return typeof file === "string" ? { kind: "write", file, contentAfter } : undefined;
}

function ripgrepArguments({ pattern, glob, type, output_mode, ...flags }: Fields): string[] {
  const context = [flags["-A"], flags["-B"], flags["-C"], flags.context].some((lines) => Number(lines) > 0);
  // The client splits the globs at spaces, and at commas outside braces.
  const globs = textOf(glob)?.split(/\s+|,(?![^{]*\})/) ?? [];
  return [
    "--hidden",
    ...(output_mode === "content" ? [] : ["--files-with-matches"]),
    ...(flags["-i"] === true ? ["--ignore-case"] : []),
    ...(flags["-o"] === true ? ["--only-matching"] : []),
    ...(context || flags.multiline === true ? ["--passthru"] : []),
    ...(typeof type === "string" ? [`--type=${type}`] : []),
    ...globs.filter(Boolean).map((each) => `--glob=${each}`),
    `--regexp=${textOf(pattern) ?? ""}`,
  ];
}

function questionsIn({ questions, answers }: Fields): string {
  const asked = Array.isArray(questions) ? questions.filter(isFields) : [];
  const lines = isFields(answers) ? Object.entries(answers) : asked.map(({ question }) => [question]);
  return lines.map((parts) => parts.map(textOf).join(" → ")).join("\n");
}

function applyEdit(before: string, { old_string, new_string, replace_all }: Fields): string | undefined {
  if (typeof old_string !== "string" || typeof new_string !== "string") return undefined;
  if (old_string === "") return new_string;
  // The model quotes a CRLF file with bare LF, and the client keeps the file's line ends.
  const inFileStyle = (text: string): string =>
    before.includes("\r\n") ? text.replace(/\r?\n/g, "\r\n") : text;
  // The client also takes straight quotes for curly ones.
  const straight = (text: string): string =>
    text.replace(/[\u2018\u2019]/g, "'").replace(/[\u201c\u201d]/g, '"');
  const exact = [old_string, inFileStyle(old_string)].find((spelling) => before.includes(spelling));
  const at = exact === undefined ? straight(before).indexOf(straight(inFileStyle(old_string))) : -1;
  const target = at < 0 ? exact : before.slice(at, at + inFileStyle(old_string).length);
  if (target === undefined) return undefined;
  const replacement = (): string => inFileStyle(new_string);
  return replace_all === true ? before.replaceAll(target, replacement) : before.replace(target, replacement);
}
