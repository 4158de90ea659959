import { messageOf } from "@nerviz/basics";
import type { ListedRule, Mode, ProjectContext } from "@nerviz/core";
import { commandContext, liveEngine } from "@nerviz/runtime";
import type { Compiled } from "./compile.js";

/** Tries each rule's examples, and tells of those that disagree with it. */
export async function wrongExamples({ plan, modes }: Compiled, root: string): Promise<string[]> {
  const loaded = (name: string): Mode =>
    modes.map(({ exported }) => exported as Mode).find((mode) => mode.name === name) as Mode;
  const problems: string[] = [];
  for (const mode of plan.modes) {
    for (const rule of loaded(mode.name)
      .rules?.(mode.options)
      .filter(({ examples }) => examples) ?? []) {
      const engine = liveEngine({ root, plan, loadMode: async (name) => loaded(name) });
      const context = await commandContext(mode, engine, {
        cwd: root,
        operands: [],
        flags: {},
        progress() {},
      });
      const faults = await faultsOf(rule, context).catch((error) => [
        `failed on an example: ${messageOf(error)}`,
      ]);
      problems.push(...faults.map((fault) => `Rule \`${rule.id}\` of mode \`${mode.name}\` ${fault}`));
    }
  }
  return problems;
}

async function faultsOf({ examples, isBrokenBy }: ListedRule, context: ProjectContext): Promise<string[]> {
  if (!isBrokenBy) return ["has examples, which its mode cannot try. Remove them."];
  const faults: string[] = [];
  for (const list of ["refuses", "passes"] as const) {
    for (const example of examples?.[list] ?? []) {
      const found = (await isBrokenBy(example, context)) ? "refuses" : "passes";
      if (found !== list)
        faults.push(`${found} an example under \`${list}\`: ${example}\nCorrect the rule, or the example.`);
    }
  }
  return faults;
}
