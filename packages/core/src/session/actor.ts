import type { Actor, Holder, Territory } from "../contract/actor.js";
import type { ProjectPaths } from "../paths/project-paths.js";
import { admits } from "../paths/targets.js";
import type { ClassPlan } from "../ports/plan.js";
import { agentKey, type Scope } from "../ports/state.js";
import { agentMember, type Member, phaseOf, skillMember, spellingsOf } from "./classes.js";

interface Standing {
  readonly holders: readonly Member[];
  readonly history: readonly Member[];
  /** Skills and agents that it acts as, beside the holders. */
  readonly otherNames: readonly string[];
}

export function actorIn(
  scope: Scope,
  agent: Actor["agent"],
  classes: readonly ClassPlan[],
  paths: ProjectPaths,
): Actor {
  const { holders, history, otherNames } = standingIn(scope, classes);
  const territories = holders.map(territoryOf);
  const ownNames = [
    ...holders.flatMap((holder) => [holder.name, holder.class.name]),
    ...spellingsOf(otherNames),
  ];
  return {
    agent,
    class: holders[0]?.class.name,
    territories,
    cannotCall: history.flatMap((member) =>
      member.class.cannotCall.map((barred) => ({ class: barred, holder: holderOf(member) })),
    ),
    barredBy: barOf(scope, classes),
    is: (names) => names.some((name) => ownNames.some((own) => agentKey(own) === agentKey(name))),
    mayWrite: (target) =>
      territories.length === 0 ||
      territories.some(({ writeAllow }) => !writeAllow || admits(writeAllow, target, paths.platform)) ||
      paths.isScratch(target.path),
  };
}

function barOf({ agents, steps, fromWorkflow }: Scope, classes: readonly ClassPlan[]): Holder | undefined {
  const own = fromWorkflow === undefined ? undefined : agentMember(classes, agents[fromWorkflow] ?? "");
  if (!own) return undefined;
  const { history } = standingIn({ agents: agents.slice(0, fromWorkflow), steps }, classes);
  const member = history.find((each) => each.class.cannotCall.includes(own.class.name));
  return member && holderOf(member);
}

/** The nearest agent with a class binds all below it, whatever skills they call. Else the phase does. */
function standingIn({ agents, steps }: Scope, classes: readonly ClassPlan[]): Standing {
  const members = agents.map((type) => agentMember(classes, type));
  const nearest = members.findLastIndex(Boolean);
  const binding = members[nearest];
  if (binding) return { holders: [binding], history: [binding], otherNames: agents.slice(nearest) };

  const phase = phaseOf(classes, steps);
  const running = steps.filter(({ names, returned }) => {
    const member = skillMember(classes, names);
    return !returned && (!member || phase.holders.some(({ name }) => name === member.name));
  });
  return { ...phase, otherNames: [...agents, ...running.flatMap((step) => step.names)] };
}

function territoryOf(member: Member): Territory {
  const { name, overrides, writeAllow } = member.class;
  const override = Object.hasOwn(overrides, member.name) ? overrides[member.name] : undefined;
  return {
    holder: holderOf(member),
    writeAllow: override?.writeAllow ?? writeAllow,
    sticky: member.class.sticky,
    setting: `classes.${name}${override ? `.overrides.${member.name}` : ""}.writeAllow`,
  };
}

function holderOf(member: Member): Holder {
  return { name: member.name, class: member.class.name };
}
