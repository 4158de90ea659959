import { readText } from "@nerviz/basics";
import type { CommandContext, Health } from "@nerviz/core";
import { health } from "@nerviz/core";
import { idsIn } from "./answer.js";
import type { Options } from "./options.js";

export function examine({ options, locate, watched }: CommandContext<Options>): Health[] {
  const { execution, prediction, todo, sections, output, profiles, cite } = options;
  const gates = Object.entries({
    execution,
    prediction,
    todo,
    sections: sections.length,
    output: output.length,
    profiles: Object.keys(profiles).length,
    cite,
  }).flatMap(([name, on]) => (on ? name : []));
  const lines: Health[] = [
    gates.length > 0
      ? health.pass(`Gates that are on: ${gates.join(", ")}.`)
      : health.warn("Every gate is off.", "Switch one on under modes.proof, or remove the mode."),
  ];
  if (todo && readText(locate(todo.file).absolutePath) === undefined) {
    const fix = "Create it when there is work to list, or correct modes.proof.todo.file.";
    lines.push(health.warn(`${todo.file} is not there, so no open item holds a turn.`, fix));
  }
  if (cite) {
    const rules = readText(locate(cite.file).absolutePath);
    const count = new Set(watched(() => idsIn(rules ?? "", cite))).size;
    const fault = rules === undefined ? "cannot be read" : `has no rule id that matches ${cite.pattern}`;
    lines.push(
      count > 0
        ? health.pass(`Rule ids in ${cite.file}: ${count}.`)
        : {
            status: rules === undefined ? "fail" : "warn",
            text: `${cite.file} ${fault}.`,
            fix: "Correct the file, or modes.proof.cite.",
          },
    );
  }
  return lines;
}
