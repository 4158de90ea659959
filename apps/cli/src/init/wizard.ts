import { confirm, intro, isCancel, log, multiselect } from "@clack/prompts";
import { setupsOf } from "@nerviz/hosts/setup";
import { printable } from "../output.js";
import { type Offer, RESIDENT_OFFER } from "./offers.js";
import type { Survey } from "./survey.js";

export interface Choices {
  readonly modes: readonly string[];
  readonly isResident: boolean;
}

/** Nothing if the user backs out. */
export async function askForChoices(
  found: Survey,
  offers: readonly Offer[],
  configFile: string,
): Promise<Choices | undefined> {
  intro(printable(`Nerviz in ${found.root}`));
  const toolchains = [...new Set(found.tools.modules.map(({ toolchain }) => toolchain))];
  log.info(
    `Skills: ${found.skills.length}. Agents: ${found.agents.length}. Toolchains: ${toolchains.join(", ") || "none"}.`,
  );
  const modes = await multiselect({
    message: "Which modes do you want?",
    options: offers.map(({ mode, does, found: tools }) => ({
      value: mode,
      // Not in the label: the labels are repeated on one line once the choice is made.
      hint: tools ? `${does}: ${printable(tools)}` : does,
    })),
    initialValues: offers.filter(({ fits }) => fits).map(({ mode }) => mode),
  });
  if (isCancel(modes)) return undefined;
  const isResident = await confirm({ message: `Keep a resident? ${RESIDENT_OFFER}`, initialValue: false });
  if (isCancel(isResident)) return undefined;
  const agrees = await confirm({
    message: `Write ${configFile}, and add the hook to ${setupsOf(found)
      .map(({ settings }) => settings)
      .join(", ")}?`,
  });
  return agrees === true ? { modes, isResident } : undefined;
}
