import { suggest } from "@nerviz/basics/problems";
import { agentKey, type ClassPlan } from "@nerviz/core/engine";
import type { Data } from "../json.js";
import { describe, type Path } from "./places.js";
import { classesSchema } from "./schema.js";
import { type Fault, validate } from "./validate.js";

export function planClasses(config: Data, problems: string[]): ClassPlan[] {
  const checked = validate(classesSchema, config.classes);
  const classes =
    "value" in checked ? Object.entries(checked.value).map(([name, each]) => ({ name, ...each })) : [];
  const faults = "faults" in checked ? checked.faults : classes.flatMap((each) => crossFaults(each, classes));
  problems.push(...faults.map(({ path, text }) => `${describe(config, ["classes", ...path])} ${text}`));
  return classes;
}

function crossFaults(own: ClassPlan, all: readonly ClassPlan[]): Fault[] {
  const fault = (path: Path, text: string): Fault => ({ path: [own.name, ...path], text });
  const classNames = all.map(({ name }) => name);
  const members = [...own.skills, ...own.agents];
  const earlier = all.slice(0, all.indexOf(own));
  return [
    ...own.cannotCall
      .filter((name) => !classNames.includes(name))
      .map((name) =>
        fault(["cannotCall"], `names "${name}", which is not a class. ${suggest(name, classNames)}`),
      ),
    ...Object.keys(own.overrides)
      .filter((name) => !members.includes(name))
      .map((name) =>
        fault(["overrides", name], `is not a skill or agent of this class. ${suggest(name, members)}`),
      ),
    ...(["skills", "agents"] as const).flatMap((list) =>
      own[list].flatMap((name) => {
        const other = earlier.find((each) =>
          each[list].some((listed) =>
            list === "agents"
              ? agentKey(listed) === agentKey(name)
              : listed.toLowerCase() === name.toLowerCase(),
          ),
        );
        return other
          ? [fault([list], `names "${name}", which is in class "${other.name}" too. Keep it in one.`)]
          : [];
      }),
    ),
  ];
}
