// The kit is written for Claude Code. This puts it where each other host looks for it.
import { defaultSetup, SETUPS, SHARED_SKILLS, setupsOf } from "@nerviz/hosts/setup";
import { UsageError } from "@nerviz/runtime";

const INDEX = "AGENTS.md";
/** These hosts read only a file of their own name, which can import the index. */
const OWN_INDEXES: Readonly<Record<string, string>> = { [defaultSetup.id]: "CLAUDE.md", gemini: "GEMINI.md" };

type Kit = Readonly<Record<string, string>>;

export function hostsIn(flag: unknown): string[] | undefined {
  if (typeof flag !== "string") return undefined;
  const [hosts, known] = [flag.split(",").map((name) => name.trim()), SETUPS.map(({ id }) => id)];
  const stray = hosts.find((name) => !known.includes(name));
  if (stray !== undefined) throw new UsageError(`"${stray}" is no host. Choose among ${known.join(", ")}.`);
  return hosts;
}

export function kitOn(hosts: readonly string[], kit: Kit): Kit {
  if (hosts.every((id) => id === defaultSetup.id)) return kit;
  const placed = Object.entries(kit).flatMap(([path, text]): [string, string][] => {
    const [, skill] = /^\.claude\/skills\/(.+)$/.exec(path) ?? [];
    const [, agent] = /^\.claude\/agents\/(.+)\.md$/.exec(path) ?? [];
    if (skill)
      return (hosts.includes(defaultSetup.id) ? [path] : [])
        .concat(`${SHARED_SKILLS}/${skill}`)
        .map((each) => [each, text]);
    if (agent) return setupsOf({ hosts }).flatMap((setup) => Object.entries(setup.agentFile(agent, text)));
    return [[path === OWN_INDEXES[defaultSetup.id] ? INDEX : path, text]];
  });
  const pointers = hosts.flatMap((id) => OWN_INDEXES[id] ?? []).map((name) => [name, `@./${INDEX}\n`]);
  return Object.fromEntries([...placed, ...pointers]);
}
