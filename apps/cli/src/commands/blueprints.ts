import { indented } from "@nerviz/basics/wording";
import { type Blueprint, builtInBlueprints, builtInStacks } from "@nerviz/blueprints";
import { type Command, type Commands, EXIT, JSON_FLAG } from "../command.js";
import { blueprintNamed } from "../export/choice.js";
import { labelled, printReport } from "../output.js";

const command: Command = {
  description: "List the architectures that `export` knows, or check a file of your own.",
  operands: "[ids or files...]",
  flags: JSON_FLAG,
  async run(invocation) {
    const { operands } = invocation;
    const blueprints = operands.length > 0 ? operands.map(blueprintNamed) : builtInBlueprints();
    const stacks = builtInStacks().map(({ id }) => id);
    const text = [...blueprints.map(textOf), `Stacks: ${stacks.join(", ")}`].join("\n\n");
    printReport({ version: 1, blueprints, stacks }, () => text, invocation);
    return EXIT.fine;
  },
};

export const commands: Commands = { blueprints: command };

function textOf({ id, summary, chooseWhen, cost, layers }: Blueprint): string {
  const rows = labelled({
    "Choose when": [chooseWhen],
    Cost: cost ? [cost] : [],
    Layers: layers.map(({ name, mayImport }) =>
      mayImport.length > 0 ? `${name} -> ${mayImport.join(", ")}` : name,
    ),
  });
  return `${id}: ${summary}\n${indented(rows)}`;
}
