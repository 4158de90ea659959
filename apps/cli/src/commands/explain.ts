import { suggest } from "@nerviz/basics/problems";
import { agentKey, type ClassPlan, type Engine, type Judgement } from "@nerviz/core/engine";
import { rosterOf } from "@nerviz/hosts/setup";
import { explain, type Question, UsageError } from "@nerviz/runtime";
import { type Command, type Commands, EXIT, type Invocation, JSON_FLAG } from "../command.js";
import { labelled, printReport } from "../output.js";
import { describeTerritory, type TerritoryReport, territoriesOf } from "../territories.js";

const command: Command = {
  description: "Show the verdict on a shell command or a write, and how it was reached. Changes nothing.",
  operands: "<command, in quotes>",
  flags: {
    as: { type: "string", description: "Act as this skill, agent or class." },
    write: { type: "string", description: "Judge a write to this path, instead of a command." },
    ...JSON_FLAG,
  },
  async run(invocation) {
    const { project, flags } = invocation;
    const call = callOf(invocation);
    const engine = await project.open();
    const as = typeof flags.as === "string" ? actorNamed(flags.as.replace(/^\//, ""), engine) : undefined;
    const report = reportOf(await explain({ call, cwd: process.cwd(), as }, engine));
    printReport(report, textOf, invocation);
    return report.verdict === "pass" ? EXIT.fine : EXIT.failed;
  },
};

export const commands: Commands = { explain: command };

function callOf({ flags: { write }, operands }: Invocation): Question["call"] {
  if (typeof write === "string" && operands.length === 0) return { write };
  if (write === undefined && operands.length > 0) return { command: operands.join(" ") };
  throw new UsageError('Give a command in quotes, or --write with a path: nerviz explain "git push -f"');
}

/** A class stands for its first member that has no override. */
function actorNamed(name: string, { root, plan: { classes } }: Engine): Question["as"] {
  const members = ({ skills, agents }: Pick<ClassPlan, "skills" | "agents">): [string, Question["as"]][] => [
    ...skills.map((skill): [string, Question["as"]] => [skill, { skill }]),
    ...agents.map((agent): [string, Question["as"]] => [agent, { agent }]),
  ];
  const roster = rosterOf(root);
  const candidates = [
    ...classes.flatMap(members),
    ...classes.flatMap((each) =>
      members(each)
        .toSorted(([a], [b]) => Number(a in each.overrides) - Number(b in each.overrides))
        .map(([, as]) => [each.name, as] as const),
    ),
    ...members({
      skills: roster.skills.flatMap(({ names }) => names),
      agents: [...roster.agents.map((each) => each.name), ...roster.builtInAgents],
    }),
  ];
  const found = candidates.find(([known]) => agentKey(known) === agentKey(name));
  if (found) return found[1];
  const known = [...new Set(candidates.map(([each]) => each))];
  throw new UsageError(`"${name}" is not a skill, agent or class of this project. ${suggest(name, known)}`);
}

interface Report {
  readonly version: number;
  readonly verdict: Judgement["outcome"]["verdict"];
  readonly territories: readonly TerritoryReport[];
  readonly programs: readonly { readonly argv: readonly string[]; readonly cwd: string | null }[];
  readonly writes: readonly { readonly path: string; readonly kind: string }[];
  readonly reads: readonly string[];
  readonly unknown: readonly string[];
  readonly answers: readonly { readonly mode: string; readonly kind: string; readonly text: string }[];
}

function reportOf({ actor, effects, outcome }: Judgement): Report {
  return {
    version: 1,
    verdict: outcome.verdict,
    territories: territoriesOf(actor),
    programs: (effects.shell?.programs ?? []).map(({ argv, cwd }) => ({ argv, cwd: cwd ?? null })),
    writes: effects.writes.map(({ path, kind }) => ({ path, kind })),
    reads: effects.reads.map(({ path }) => path),
    unknown: effects.shell?.unknown ?? [],
    answers: outcome.results.flatMap(({ mode, verdicts }) =>
      verdicts.map((verdict) => ({ mode, ...verdict })),
    ),
  };
}

function textOf({ verdict, territories, programs, writes, reads, unknown, answers }: Report): string {
  const limits = territories.map(describeTerritory);
  const rows = {
    Actor: limits.length > 0 ? limits : ["no class, so no territory"],
    Runs: programs.map(({ argv }) =>
      argv.map((word) => (/^[^\s"]+$/.test(word) ? word : JSON.stringify(word))).join(" "),
    ),
    Writes: writes.map(({ path, kind }) => (kind === "write" ? path : `${path} (${kind})`)),
    Reads: reads,
    Unknown: unknown,
    Verdict: [verdict],
  };
  return [labelled(rows), ...answers.map(({ mode, kind, text }) => `${mode} (${kind}):\n${text}`)].join(
    "\n\n",
  );
}
