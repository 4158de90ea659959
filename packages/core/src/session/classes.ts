import type { ClassPlan } from "../ports/plan.js";
import { agentKey, type Step } from "../ports/state.js";

/** A skill or agent with its class. `name` is spelled as the class lists it. */
export interface Member {
  readonly name: string;
  readonly class: ClassPlan;
}

export interface Phase {
  /** The skills whose territories hold now. All are of one class. */
  readonly holders: readonly Member[];
  /** Every classed skill that has been in the phase, its opener first. */
  readonly history: readonly Member[];
}

/** `plugin:name` matches a listed `plugin:name`, else a listed `name`. */
export function spellingsOf(names: readonly string[]): string[] {
  return [...names, ...names.map((name) => name.slice(name.indexOf(":") + 1))];
}

export function skillMember(classes: readonly ClassPlan[], names: readonly string[]): Member | undefined {
  return findMember(classes, names, "skills", (name) => name.normalize().toLowerCase());
}

export function agentMember(classes: readonly ClassPlan[], type: string): Member | undefined {
  return findMember(classes, [type], "agents", agentKey);
}

export function phaseOf(classes: readonly ClassPlan[], steps: readonly Step[]): Phase {
  let holders: Member[] = [];
  const history: Member[] = [];
  for (const step of steps) {
    const member = skillMember(classes, step.names);
    // A forked skill that opened the phase closes it when it returns.
    if (!member || (step.returned && history.length === 0)) continue;
    history.push(member);
    if (step.returned) continue;
    if (holders[0]?.class !== member.class) holders = [member];
    else if (!holders.some(({ name }) => name === member.name)) holders.push(member);
  }
  return { holders, history };
}

function findMember(
  classes: readonly ClassPlan[],
  names: readonly string[],
  list: "skills" | "agents",
  keyOf: (name: string) => string,
): Member | undefined {
  for (const key of spellingsOf(names).map(keyOf)) {
    for (const each of classes) {
      const name = each[list].find((listed) => keyOf(listed) === key);
      if (name !== undefined) return { name, class: each };
    }
  }
  return undefined;
}
