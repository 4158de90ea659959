import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { readText } from "@nerviz/basics";
import * as z from "zod/mini";
import { checkHooks } from "../config/hooks.js";
import type { Field } from "../data/field.js";
import { readJson } from "../data/json.js";
import { anything, each, faultsOf, object, text } from "../data/shapes.js";
import { error, type Fault, withConsequence } from "../fault.js";
import { HOOKS_FILE, type Subject } from "../subject.js";

const FILE = object({
  ...each("hooks description", anything),
  modules: z.custom(
    (value) => z.array(text).check(z.maxLength(1)).safeParse(value).success,
    "a list of one path",
  ),
});

export function checkHooksFile(file: Field, subject: Subject): Fault[] {
  const [hooks, modules] = [file.get("hooks"), file.get("modules")];
  if (!hooks.exists && !modules.exists) {
    const message = "The file has neither `hooks` nor `modules`, so nothing in it runs.";
    return [error("missing-key", file.line, message, 'Put the events inside { "hooks": { ... } }.')];
  }
  const absent = modules
    .items()
    .filter(({ text }) => text !== undefined && !existsSync(join(dirname(subject.absolutePath), text)))
    .map(({ text, line }) =>
      error(
        "missing-module",
        line,
        `The module ${text} does not exist.`,
        "Write it first, or correct the path, which starts at this file's folder.",
      ),
    );
  return [
    ...withConsequence("No hook of this file runs.", faultsOf(FILE, file)),
    ...checkHooks(hooks, subject),
    ...absent,
  ];
}

/** The modules that a plugin's hooks.json lists, absolute. */
export function listedModules(home: string, text = readText(join(home, HOOKS_FILE))): string[] {
  const modules =
    readJson(text ?? "")
      .data?.get("modules")
      .items() ?? [];
  return modules.flatMap(({ text: path }) => (path ? join(home, dirname(HOOKS_FILE), path) : []));
}
