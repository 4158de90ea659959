import { groupBy } from "@nerviz/basics";
import { firstOf } from "@nerviz/basics/wording";
import {
  block,
  type Change,
  type CommitEvent,
  type CommitFile,
  describeFinding,
  type Finding,
  type Verdict,
  warn,
} from "@nerviz/core";
import type { Fault } from "@nerviz/toolchains";
import type { Moment } from "@nerviz/toolchains/commands";
import { exceptionsAddedBy, suppressionsIn } from "./comments.js";
import { excuseOf, findingOf } from "./findings.js";
import { type Edit, freshResults } from "./fresh.js";
import type { LintContext } from "./options.js";
import { jobsFor } from "./run.js";

type Answer = Verdict<"block" | "warn">[];
type File = Change | CommitFile;

const MOST_SHOWN = 20;
const CONFIG =
  /(^|\/)(\.?biome\.jsonc?|\.?(es|ox)lint(rc|\.config)\.\w+|sgconfig\.yml|\.semgrep\.ya?ml|package\.json)$/;

export function judgeStop(changes: readonly Change[], context: LintContext): Promise<Answer> {
  return judge(changes, "stop", changes, context);
}

export async function judgeCommit({ files, scope }: CommitEvent, context: LintContext): Promise<Answer> {
  if (context.options.commands?.every(({ on }) => !on.includes("commit"))) return [];
  return judge(await files(), "commit", scope === "call" ? await context.changes() : [], context);
}

/** `byAgents` are the files in which a new exception is not the user's own. */
async function judge(
  files: readonly File[],
  moment: Moment,
  byAgents: readonly Change[],
  context: LintContext,
): Promise<Answer> {
  const verdicts: Answer = [];
  for (const [root, own] of groupBy(files, (file) => file.root)) {
    const edits = await editsOf(root, own, moment, context);
    if (edits.every(({ after }) => after === undefined)) continue;
    // A comment that has moved with its file is not new.
    const gone = edits.flatMap(({ before, after }) => (after === undefined ? (before ?? []) : [])).join("\n");
    const commented = edits.map((edit) => ({ ...edit, before: edit.before ?? gone }));
    const ungranted = commented
      .filter(({ path }) => byAgents.some((change) => change.path === path))
      .flatMap(exceptionsAddedBy)
      .filter((each) => !context.wasAllowed(each));
    const isExcused = (fault: Fault): boolean => {
      const id = excuseOf(fault, edits.find(({ path }) => path === fault.path)?.after);
      return id !== undefined && !ungranted.some(({ path, rule }) => path === fault.path && rule === id);
    };
    for (const { name, faults, trouble } of await freshResults(root, edits, moment, context)) {
      const findings = faults
        .filter((fault) => !isExcused(fault))
        .map(findingOf)
        .filter((each) => !context.wasAllowed(each));
      if (findings.length > 0) verdicts.push(refusal(name, findings, moment));
      if (trouble && context.store.once(name + trouble))
        verdicts.push(warn(`Nerviz: the changes were not linted. ${name} ${trouble}`));
    }
    const findings = commented
      .flatMap(suppressionsIn)
      .filter(({ fingerprint }) => context.store.once(`${fingerprint}`));
    if (findings.length > 0)
      verdicts.push(
        warn(
          listed("Nerviz: new comments silence a linter. Remove any that you did not ask for:", findings),
          { rule: "suppression", findings },
        ),
      );
  }
  return verdicts;
}

/** Only of the files that are linted. Their configs stay as they are now, or a new rule would make old code guilty. */
async function editsOf(
  root: string,
  files: readonly File[],
  moment: Moment,
  context: LintContext,
): Promise<Edit[]> {
  const paths = files.filter(({ path, absolutePath }) => path !== absolutePath).map(({ path }) => path);
  const linted = new Set(jobsFor({ root, files: paths, moment }, context).flatMap((job) => job.files));
  const edits: Edit[] = [];
  for (const file of files) {
    const { path, kind } = file;
    // A command's `{files}` leaves out what is not on disk, and a renamed file's findings are in its old self.
    if (!(linted.has(path) || (kind === "deleted" && context.options.commands)) || CONFIG.test(path))
      continue;
    const [before, after] = [
      await file.previous(),
      await ("content" in file ? file.content() : context.read(file.absolutePath)),
    ];
    if ((before !== undefined || kind === "added") && (after !== undefined || kind === "deleted"))
      edits.push({ path, before, after });
  }
  return edits;
}

function refusal(linter: string, findings: readonly Finding[], moment: Moment): Verdict<"block"> {
  const where = moment === "stop" ? "your changes" : "this commit";
  const text = listed(`${linter} finds new faults in ${where}:`, findings);
  const way = "Fix them, and do not silence the linter. If a finding is wrong, tell the user.";
  return block(`${text}\n${way}`, { rule: "lint", findings });
}

/** Output that names no place is shown as it was printed. */
function listed(opening: string, findings: readonly Finding[]): string {
  const lines = findings.map((finding) => (finding.path ? describeFinding(finding) : finding.message));
  return [opening, ...firstOf(lines, MOST_SHOWN)].join("\n");
}
