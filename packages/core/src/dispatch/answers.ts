import type { HookName, Stage } from "../contract/mode.js";
import type { Verdict } from "../contract/verdicts.js";
import { HOOKS } from "../ports/hook-table.js";

export function isRefusal({ kind }: Pick<Verdict, "kind">): boolean {
  return kind === "block" || kind === "ask";
}

/** Throws on anything that the hook may not answer: dropping it would turn a rule off in silence. */
export function checkAnswer(answer: unknown, hook: HookName, stage: Stage): Verdict[] {
  const allowed = HOOKS[hook].answers.filter((kind) => stage !== "observe" || !isRefusal({ kind }));
  // `condition && block(...)` is a natural way to write a hook in JavaScript.
  const given = [answer].flat().filter((each) => each !== undefined && each !== null && each !== false);
  return given.map((each) => {
    const { kind, text, acceptable, rule, findings } = each as Verdict;
    if (allowed.includes(kind) && typeof text === "string" && text.trim() !== "")
      return {
        kind,
        text,
        ...(acceptable && { acceptable }),
        ...(rule && { rule }),
        ...(findings && { findings }),
      };
    const expected = allowed.length > 0 ? `nothing, or one of ${allowed.join(", ")} with a text` : "nothing";
    throw new Error(
      `${hook} answered ${String(JSON.stringify(each)).slice(0, 80)}, but may answer ${expected}`,
    );
  });
}
