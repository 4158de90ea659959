import { confirm, intro, isCancel, log, multiselect } from "@clack/prompts";
import { shortened } from "@nerviz/basics/wording";
import { setupsOf } from "@nerviz/hosts/setup";
import { printable } from "../output.js";
import { type Offer, RESIDENT_OFFER } from "./offers.js";
import { type Modes, recordsOf } from "./proposals.js";
import type { Survey } from "./survey.js";

export interface Choices {
  readonly modes: readonly string[];
  readonly isResident: boolean;
  /** Of the written rules that the user has ticked. */
  readonly pieces: readonly Modes[];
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
  const pieces = await askForRules(found);
  if (!pieces) return undefined;
  const isResident = await confirm({
    message: `Run the hook as one resident process? ${RESIDENT_OFFER}`,
    initialValue: false,
  });
  if (isCancel(isResident)) return undefined;
  const agrees = await confirm({
    message: `Write ${configFile}, and add the hook to ${setupsOf(found)
      .map(({ settings }) => settings)
      .join(", ")}?`,
  });
  return agrees === true ? { modes, isResident, pieces } : undefined;
}

/** None is ticked at first: a sentence may be read wrongly. */
async function askForRules({ root, proposals }: Survey): Promise<Modes[] | undefined> {
  if (proposals.length === 0) return [];
  const records = await recordsOf(proposals, root);
  const ticked = await multiselect({
    message: "Which of your written rules should a hook hold?",
    required: false,
    options: proposals.map(({ text, place }, index) => ({
      value: index,
      label: printable(`${shortened(text, 90)} (${records[index] ?? "no record"})`),
      hint: printable(place),
    })),
  });
  return isCancel(ticked)
    ? undefined
    : proposals.filter((_, index) => ticked.includes(index)).map(({ modes }) => modes);
}
