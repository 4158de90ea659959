import { among } from "@nerviz/basics";
import type { Command, HereDoc, Redirect, Redirected } from "unbash";
import type { Input } from "../call.js";
import { Files } from "../files.js";
import type { Source } from "../findings.js";
import { LIMITS } from "../limits.js";
import { isKnown, UNKNOWN, withoutMarks } from "../text.js";
import type { Write } from "../types.js";
import { runSubstitution } from "./script.js";
import type { Outcome, Shell } from "./shell.js";
import { expandQuoted, expandText, expandWord } from "./words.js";

/** Where standard output goes: on to the caller, to the terminal, away, or into the write with this index. */
type Sink = "caller" | "terminal" | "away" | number;

/** Runs a command with its redirections, and puts what it prints into the write that receives it. */
export function redirected(shell: Shell, node: Command | Redirected, run: () => Outcome): Outcome {
  if (node.redirects.length === 0) return run();
  const { findings, stdin } = shell;
  const files = new Files(findings, shell.state.cwd, shell.source.slice(node.pos, node.end));
  let sink = "caller" as Sink;
  let mixed = false;
  let input: Input | undefined;
  let sources: readonly Source[] = [];
  for (const redirect of node.redirects) {
    const { descriptor, operator } = redirect;
    const given = descriptor && (descriptor.type === "FileDescriptor" ? descriptor.value : -1);
    if (redirect.type !== "Redirect" || operator === "<" || operator === "<&") {
      const opened = findings.traced(() =>
        redirect.type === "HereDoc"
          ? { text: hereDoc(shell, redirect) }
          : openInput(shell, redirect as Redirect, files),
      );
      if (!given) [input, sources] = opened;
      continue;
    }
    const isStdout = operator !== "<>" && (given ?? 1) === 1;
    const opened = openOutput(shell, redirect, files, isStdout);
    if (isStdout && opened !== "caller") sink = opened;
    mixed ||=
      operator.startsWith("&") ||
      (isStdout ? operator === ">&" && typeof opened === "number" : opened === "caller");
  }

  if (input) shell.stdin = { unread: input };
  const opened = findings.writes.length;
  const first = findings.programs.length;
  const outcome = run();
  shell.stdin = stdin;
  if (input)
    findings.mark(first, "stdin", input.file ? { file: input.file } : { text: withoutMarks(input.text) });
  if (sources.length > 0 && !input?.file) findings.mark(first, "expands", sources);
  if (sink === "away") findings.mark(first, "stdout", {});
  if (typeof sink === "number") findings.mark(first, "stdout", { file: findings.writes[sink]?.path });
  // With errors mixed in, only a command that has none prints a known text.
  const quiet = node.type === "Command" && among("echo printf cat : true", node.name?.text ?? ":");
  const output = mixed && !quiet ? UNKNOWN : outcome.output;
  if (typeof sink === "number") complete(findings.writes, sink, opened, output);
  return { ...outcome, output: sink === "caller" ? output : "" };
}

function complete(writes: Write[], index: number, opened: number, text: string): void {
  const write = writes[index];
  if (write?.kind !== "write" || !isKnown(text)) return;
  const alsoWritten = writes.slice(opened).some(({ path }) => path === write.path);
  if (!alsoWritten) writes[index] = { ...write, text };
}

/** "caller" when the target is standard output itself. */
function openOutput(shell: Shell, { operator, target }: Redirect, files: Files, isStdout: boolean): Sink {
  const { writes } = shell.findings;
  const [path, ambiguous] = target ? expandWord(shell, target, LIMITS.folders) : [];
  if (!path || ambiguous) return "away";
  if (path.text === "/dev/stdout" || (operator === ">&" && path.text === "1")) return "caller";
  if (among(operator === ">&" ? "2" : "/dev/stderr /dev/tty", path.text)) return "terminal";
  if (operator === ">&" && (Number(path.text.replace("-", "")) >= 0 || !isKnown(path.text))) return "away";
  const index = writes.length;
  if (operator === "<>") files.read(path.text);
  files.write(path.text, operator.endsWith(">>") ? { append: true } : { destroys: operator !== "<>" });
  return isStdout && writes.length > index ? index : "away";
}

function openInput(
  shell: Shell,
  { operator, target }: Pick<Redirect, "target"> & { operator: string },
  files: Files,
): Input {
  if (!target) return { text: UNKNOWN };
  if (operator === "<<<") return { text: `${expandText(shell, target)}\n` };
  const [part] = target.parts ?? [];
  if (part?.type === "ProcessSubstitution") return { text: runSubstitution(shell, part.script, false) };
  const [path] = expandWord(shell, target, LIMITS.folders);
  if (!path || operator === "<&") return { text: UNKNOWN };
  files.read(path.text);
  return { text: path.text === "/dev/null" ? "" : UNKNOWN, file: files.resolve(path.text) };
}

function hereDoc(shell: Shell, { operator, delimiter, body }: HereDoc): string {
  const untab = (text: string, first: boolean): string =>
    operator === "<<-" ? text.replace(first ? /(^|\n)\t+/g : /(\n)\t+/g, "$1") : text;
  const decode = (text: string): string => text.replace(/\\(?:\n|([$`\\]))/g, "$1");
  if (delimiter?.quoted) return untab(body.text, true);
  if (!body.parts) return untab(decode(body.text), true);
  return body.parts
    .map((part, index) =>
      part.type === "Literal" ? untab(decode(part.text), index === 0) : expandQuoted(shell, part),
    )
    .join("");
}
