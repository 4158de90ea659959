import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { ProjectError } from "@nerviz/basics/problems";
import { indented, plural } from "@nerviz/basics/wording";
import type { Engine } from "@nerviz/core/engine";
import { recordingsIn, recordingsOf } from "@nerviz/hosts/setup";
import { UsageError } from "@nerviz/runtime";
import { type RuleScore, replayCalls, replayCommits, type Score } from "@nerviz/runtime/past";
import { type Command, type Commands, EXIT, JSON_FLAG } from "../command.js";
import { printReport } from "../output.js";
import { startProgress } from "../progress.js";

const DEFAULT_COMMITS = 50;

interface Report extends Pick<Score, "total" | "rules" | "unjudged"> {
  readonly version: number;
  readonly unit: "commit" | "call";
  readonly failures: readonly string[];
}

const replay: Command = {
  description: "Try today's rules on past commits or conversations. Runs nothing, and changes nothing.",
  operands: "[paths of recordings...]",
  flags: {
    commits: { type: "string", description: `How many of the latest. Default ${DEFAULT_COMMITS}.` },
    transcripts: {
      type: "boolean",
      description: "The recorded conversations instead: this project's, or those at the paths.",
    },
    ...JSON_FLAG,
  },
  async run(invocation) {
    const { project, flags, operands } = invocation;
    const count = Number(flags.commits ?? DEFAULT_COMMITS);
    if (flags.transcripts ? flags.commits !== undefined : operands.length > 0)
      throw new UsageError("Give either --commits <n>, or --transcripts with any paths.");
    if (!Number.isInteger(count) || count < 1)
      throw new UsageError("--commits takes a whole number, such as 100.");
    const engine = await project.open();
    const progress = startProgress();
    const replaying = flags.transcripts
      ? replayCalls(recordingsAt(operands, engine), engine, progress.show)
      : replayCommits(count, engine, progress.show);
    const { total, rules, unjudged, failures } = await replaying.finally(progress.clear);
    printReport<Report>(
      {
        version: 1,
        unit: flags.transcripts ? "call" : "commit",
        total,
        rules,
        unjudged,
        failures: [...failures],
      },
      textOf,
      invocation,
    );
    return EXIT.fine;
  },
};

export const commands: Commands = { replay };

function recordingsAt(paths: readonly string[], { root, platform }: Engine): string[] {
  const missing = paths.find((path) => !existsSync(path));
  if (missing !== undefined) throw new ProjectError(`${missing} does not exist. Correct the path.`);
  return paths.length > 0
    ? paths.flatMap((path) => recordingsIn(resolve(path)))
    : recordingsOf(root, platform);
}

export function keptIn({ broken }: Pick<RuleScore, "broken">, total: number, unit: Report["unit"]): string {
  return `kept in ${plural(total - broken, unit).split(" ")[0]} of ${plural(total, unit)}`;
}

function textOf({ unit, total, rules, unjudged, failures }: Report): string {
  if (total === 0)
    return unit === "commit"
      ? "There is no commit to replay."
      : "No recorded call was found. Give the path of a transcript of Claude Code, Codex, Copilot or Gemini CLI, or of a folder of them.";
  const idsOf = (list: readonly { id: string }[]): string => list.map(({ id }) => id).join(", ");
  const kept = rules.filter(({ broken }) => broken === 0);
  const other = unit === "commit" ? "--transcripts" : "--commits";
  const cases = ({ broken, examples }: RuleScore): string[] => [
    ...examples.map(({ where, text }) => indented(`${where}\n  ${text}`)),
    ...(broken > examples.length ? [`  and ${broken - examples.length} more`] : []),
  ];
  return [
    ...rules
      .filter(({ broken }) => broken > 0)
      .map((rule) => [`${rule.id}: ${keptIn(rule, total, unit)}`, ...cases(rule)].join("\n")),
    kept.length > 0 && `Kept in all ${plural(total, unit)}: ${idsOf(kept)}`,
    unjudged.length > 0 && `These cannot be judged from a past ${unit} (try ${other}): ${idsOf(unjudged)}`,
    ...failures,
  ]
    .filter(Boolean)
    .join("\n\n");
}
