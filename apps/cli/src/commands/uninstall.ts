import { uninstall } from "@nerviz/compiler";
import { findConfigFile } from "@nerviz/compiler/project";
import { type Command, type Commands, EXIT } from "../command.js";
import { USER_FLAG, uninstallForUser } from "../personal.js";

const command: Command = {
  description: "Remove the launcher and the hook entries. The config stays.",
  flags: USER_FLAG,
  async run({ project: { root }, flags }) {
    if (flags.user) return uninstallForUser();
    const { changed, kept } = uninstall(root);
    if (changed.length === 0) {
      console.log(`Nerviz is not registered in ${root}.`);
      return EXIT.fine;
    }
    const left = [findConfigFile(root) ?? [], kept].flat();
    console.log(`Removed Nerviz from ${changed.join(" and ")}.`);
    if (left.length > 0) console.log(`Kept ${left.join(", ")}. \`npx nerviz build\` brings the hooks back.`);
    console.log("Restart any agent that runs here: a session keeps its hooks.");
    return EXIT.fine;
  },
};

export const commands: Commands = { uninstall: command };
