import { code } from "@nerviz/basics/wording";
import { type Actor, block, type CallEvent, type Verdict } from "@nerviz/core";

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
  );
}
