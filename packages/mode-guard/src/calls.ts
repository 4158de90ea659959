import { code } from "@nerviz/basics/wording";
import { type Actor, block, type CallEvent, type Verdict } from "@nerviz/core";

/** An agent that its workflow was not to start may change nothing. */
export function judgeBarredAgent({ agent, barredBy }: Actor): Verdict<"block"> | undefined {
  if (!barredBy) return undefined;
  return block(
    `${code(barredBy.name)} is class ${code(barredBy.class)}: it cannot call ${code(agent?.type ?? "")}, not through a workflow either. (classes.${barredBy.class}.cannotCall)\nChange nothing, and say so in your answer.`,
    { rule: "cannot-call" },
  );
}

export function judgeCall(call: CallEvent, actor: Actor): Verdict<"block"> | undefined {
  const bar = actor.cannotCall.find((each) => each.class === call.class);
  if (!bar) return undefined;
  const { holder } = bar;
  const instead = call.kind === "skill" ? `type /${call.name}` : "ask for that agent";
  return block(
    [
      `${code(holder.name)} is class ${code(holder.class)}: it cannot call ${code(call.name)}, which is class ${code(bar.class)}.`,
      `Note the need in your answer. The user can ${instead} in a prompt of its own, or change classes.${holder.class}.cannotCall.`,
    ].join("\n"),
    { rule: "cannot-call" },
  );
}
