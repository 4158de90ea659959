import { digestOf } from "@nerviz/basics";
import type { ModeResult } from "../contract/context.js";
import { summaryOf } from "../happening.js";
import { offer, useGrant } from "../session/allowances.js";
import { ensureWorkFolder } from "../work-folder.js";
import { isRefusal } from "./answers.js";
import type { Scene } from "./scene.js";

const CODE_LENGTH = 8;
const MAX_SUMMARY = 300;

/** Lifts the refusals that a person has allowed, or else gives the code by which they can. */
export async function applyAllowance<Result extends ModeResult>(
  results: readonly Result[],
  scene: Scene,
): Promise<{ judged: readonly Result[]; code?: string }> {
  const { happening, journal, runtime } = scene;
  const isAllowable = ({ mode }: Result): boolean =>
    runtime.plan.modes.some(({ name, allowable }) => name === mode && allowable);
  const blockers = results.filter(({ verdicts }) => verdicts.some(({ kind }) => kind === "block"));
  if (happening.kind !== "beforeTool" || blockers.length === 0 || !blockers.every(isAllowable))
    return { judged: results };

  const { tool, input, action } = happening.call;
  // The model words a command's description anew each time.
  const essence = action?.kind === "shell" ? action.command : input;
  const code = digestOf(JSON.stringify([happening.session, happening.cwd, tool, essence])).slice(
    0,
    CODE_LENGTH,
  );
  if (useGrant(journal.folder, code)) {
    const lifted = (result: Result): Result => ({
      ...result,
      verdicts: result.verdicts.filter((each) => !isRefusal(each)),
    });
    return { judged: results.map((result) => (isAllowable(result) ? lifted(result) : result)) };
  }
  try {
    const { maskSecrets } = await import("@nerviz/secrets");
    ensureWorkFolder(runtime.root);
    offer(journal.folder, code, maskSecrets(summaryOf(happening.call)).slice(0, MAX_SUMMARY));
    return { judged: results, code };
  } catch {
    // The refusal stands, with no code that could not work.
    return { judged: results };
  }
}
