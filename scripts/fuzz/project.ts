import type { Mode } from "@nerviz/core";
import { type Commands, type Result, type Session, scenario } from "@nerviz/testing";
import { CLASSES, FILES, MODES } from "../../e2e/rig/all-modes.js";

/** Plays in a project with nine modes on. */
export async function withAllModes(
  play: (session: Session, commands: Commands) => Promise<void>,
): Promise<void> {
  const load = async (name: string): Promise<Mode> => (await import(`@nerviz/mode-${name}`)).default;
  const modes = await Promise.all(Object.keys(MODES).map(load));
  return scenario({ modes, options: MODES, classes: CLASSES, files: FILES }, play)();
}

/** Core turns what a mode throws into a message. */
export function expectNoFailure({ reason, warning }: Result): void {
  const failure = /(mode `\w+` failed, |Its analysis failed|Nerviz cannot save).*/.exec(
    `${reason}\n${warning}`,
  );
  if (failure) throw new Error(failure[0]);
}
