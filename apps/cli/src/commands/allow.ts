import { ProjectError } from "@nerviz/basics/problems";
import { personalFolder } from "@nerviz/core/engine";
import { currentPlatform, grant, UsageError } from "@nerviz/runtime";
import { personalStateOf } from "@nerviz/runtime/personal";
import { type Command, type Commands, EXIT } from "../command.js";
import { printable } from "../output.js";

const command: Command = {
  description: "Let one refused call through, once.",
  operands: "<code>",
  async run({ project: { root, stateRoot }, operands }) {
    const [code] = operands;
    if (code === undefined || operands.length > 1) {
      throw new UsageError("Give the one code that the refusal ends with: nerviz allow <code>");
    }
    const places = [stateRoot, personalStateOf(root, personalFolder(currentPlatform()))];
    const call = places.map((place) => grant(place, code.trim().toLowerCase())).find(Boolean);
    if (call === undefined) {
      throw new ProjectError(
        `No call in ${root} was refused with the code ${code} in the last hour, or the code is used up. Have the agent try again for a new one.`,
      );
    }
    console.log(`Allowed once: ${printable(call)}\nTell the agent to repeat the same call.`);
    return EXIT.fine;
  },
};

export const commands: Commands = { allow: command };
