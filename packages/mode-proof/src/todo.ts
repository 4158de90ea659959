import { readText, statsOf } from "@nerviz/basics";
import { block, type Verdict, warn } from "@nerviz/core";
import { checkboxesOf } from "@nerviz/markdown";
import type { ProofContext } from "./options.js";
import { listed } from "./wording.js";

/** With no file there is no list, which is how a finished one often ends. */
export function judgeTodo({ options: { todo }, locate, watched }: ProofContext): Verdict<"block" | "warn">[] {
  if (!todo) return [];
  const { path, absolutePath } = locate(todo.file);
  if (!statsOf(absolutePath)) return [];
  const text = readText(absolutePath);
  if (text === undefined) {
    return [
      warn(`Nerviz: ${path} cannot be read, so its open items were not checked. See modes.proof.todo.file.`),
    ];
  }
  const open = watched(() => checkboxesOf(text)).filter(({ checked, text }) => !checked && text !== "");
  if (open.length === 0) return [];
  const lines = [
    `${path} still has ${open.length === 1 ? "an open item" : `${open.length} open items`}.`,
    listed(open.map(({ line, text }) => `line ${line}: ${text}`)),
    "Do the work and tick each box. If an item cannot be done, leave it open and tell the user why.",
  ];
  return [block(lines.join("\n"), { rule: "todo" })];
}
