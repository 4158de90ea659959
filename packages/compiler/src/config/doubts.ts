import { nearest } from "@nerviz/basics/problems";
import { agentKey, type Plan } from "@nerviz/core/engine";
import { rosterOf } from "@nerviz/hosts/setup";
import { type ModeRequest, similarMode } from "../modes/discover.js";

/** What is valid, yet looks like a rule that will never apply. */
export interface Doubt {
  readonly text: string;
  /** Almost surely a mistake, and so said in a session too. The others are said by `nerviz build` alone. */
  readonly isSlip: boolean;
}

interface Roster {
  readonly skills: readonly string[];
  readonly agents: readonly string[];
  /** By file name, the name that the agent goes by. */
  readonly agentFiles: ReadonlyMap<string, string>;
}

type Planned = Pick<Plan, "classes" | "modes">;

const slip = (text: string): Doubt => ({ text, isSlip: true });
const hint = (text: string): Doubt => ({ text, isSlip: false });

export function doubtsAbout(plan: Planned, requests: readonly ModeRequest[], root: string): Doubt[] {
  const { skills, agents, builtInAgents } = rosterOf(root);
  const roster: Roster = {
    skills: skills.flatMap(({ names }) => names),
    agents: [...agents.map(({ name }) => name), ...builtInAgents],
    agentFiles: new Map(agents.map(({ name, fileName }) => [fileName, name])),
  };
  return [...aboutActors(plan, roster), ...aboutMembers(plan, roster), ...aboutModes(plan, requests, root)];
}

function aboutActors({ classes, modes }: Planned, { skills, agents }: Roster): Doubt[] {
  const known = [
    ...classes.flatMap((each) => [each.name, ...each.skills, ...each.agents]),
    ...skills,
    ...agents,
  ];
  return modes.flatMap((mode) =>
    [...(mode.for ?? []), ...(mode.actors ?? [])]
      .filter((name) => !isIn(known, name))
      .map((name) => {
        const meant = nearest(name, known);
        const text = `Mode \`${mode.name}\` names "${name}", which is not a class, skill or agent of this project.`;
        return meant ? slip(`${text} Did you mean "${meant}"?`) : hint(text);
      }),
  );
}

/** A member that the project lacks may be a personal one, so only one that resembles something is doubted. */
function aboutMembers({ classes }: Planned, roster: Roster): Doubt[] {
  const listed = classes.flatMap((each) => [...each.skills, ...each.agents]);
  const doubt = (name: string, list: "skills" | "agents", className: string): Doubt[] => {
    if (isIn(roster[list], name)) return [];
    const other = list === "skills" ? "agents" : "skills";
    const start = `classes.${className}.${list} lists "${name}", which`;
    const unclassed = (names: readonly string[]): string[] => names.filter((each) => !isIn(listed, each));
    const isMisplaced = isIn(roster[other], name) && !classes.some((each) => isIn(each[other], name));
    if (isMisplaced) return [slip(`${start} is one of the project's ${other}. List it under ${other}.`)];
    const meant =
      (list === "agents" && roster.agentFiles.get(name)) || nearest(name, unclassed(roster[list]));
    return meant ? [slip(`${start} the project does not have. Did you mean "${meant}"?`)] : [];
  };
  return classes.flatMap(({ name, skills, agents }) => [
    ...skills.flatMap((skill) => doubt(skill, "skills", name)),
    ...agents.flatMap((agent) => doubt(agent, "agents", name)),
    ...(skills.length + agents.length === 0
      ? [hint(`classes.${name} lists no skill and no agent, so it binds nobody.`)]
      : []),
  ]);
}

function aboutModes({ classes, modes }: Planned, requests: readonly ModeRequest[], root: string): Doubt[] {
  const switchedOff = requests.filter(({ isOn }) => !isOn);
  const misspelt = switchedOff.flatMap(({ key }) => {
    const meant = similarMode(key, root);
    return meant
      ? [hint(`modes.${key} switches off a mode that is not installed. Did you mean "${meant}"?`)]
      : [];
  });
  const isUnheld =
    classes.some((each) => each.writeAllow) &&
    !modes.some(({ hooks }) => hooks.some((hook) => hook.startsWith("beforeWrite")));
  const text = "The classes have territories, but no mode that judges writes is on, so nothing holds them.";
  // With other modes on, or one switched off, the classes may be there for another purpose.
  return [...misspelt, ...(isUnheld ? [{ text, isSlip: requests.length === 0 }] : [])];
}

function isIn(names: readonly string[], name: string): boolean {
  return name.includes(":") || names.some((each) => agentKey(each) === agentKey(name));
}
