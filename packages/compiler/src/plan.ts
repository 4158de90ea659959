import { throwIfAny } from "@nerviz/basics/problems";
import type { Mode } from "@nerviz/core";
import type { ModePlan, Plan, RulePlan } from "@nerviz/core/engine";
import { planClasses } from "./config/classes.js";
import { describe, type Path } from "./config/places.js";
import { type Data, isData } from "./json.js";
import { definitionProblems } from "./modes/definition.js";
import { planMode } from "./modes/options.js";

export interface LoadedMode {
  /** As the config spells it, for messages. */
  readonly key: string;
  /** Its key in the merged config's `modes`. */
  readonly specifier: string;
  readonly exported: unknown;
}

/** Validates a merged config against its modes, and reports all that is wrong with it at once. */
export function planFor(config: Data, loaded: readonly LoadedMode[]): Pick<Plan, "classes" | "modes"> {
  const problems: string[] = [];
  const classes = planClasses(config, problems);
  const modes: ModePlan[] = [];
  for (const { key, specifier, exported } of loaded) {
    const report = (text: string, path: Path = []): void => {
      problems.push(`${describe(config, ["modes", specifier, ...path], ["modes", key, ...path])} ${text}`);
    };
    const flaws = definitionProblems(exported);
    for (const flaw of flaws) report(flaw);
    if (flaws.length > 0) continue;

    const written = isData(config.modes) ? config.modes[specifier] : undefined;
    const planned = planMode(exported as Mode, isData(written) ? written : {});
    if ("faults" in planned) for (const { path, text } of planned.faults) report(text, path);
    else if (!modes.some(({ name }) => name === planned.value.name)) modes.push(planned.value);
    else report(`is a second mode named "${planned.value.name}". Rename one, or set one to false.`);
  }
  throwIfAny(problems);
  const applies = ({ ofClasses }: RulePlan): boolean => !ofClasses || classes.length > 0;
  return { classes, modes: modes.map((mode) => ({ ...mode, rules: mode.rules?.filter(applies) })) };
}
