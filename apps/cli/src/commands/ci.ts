import { readText, withLf } from "@nerviz/basics";
import type { Finding } from "@nerviz/core";
import type { Engine } from "@nerviz/core/engine";
import { defaultSetup } from "@nerviz/hosts/setup";
import { loosenings, UsageError } from "@nerviz/runtime";
import { type Breach, type History, inHistory, judgeBranch, judgeIndex } from "@nerviz/runtime/past";
import type { Command, Commands, Project } from "../command.js";
import { FINDING_FLAGS, printFindings } from "../findings.js";

/** What a config, and all that it imports, can be written in. */
const MAY_HOLD_RULES = /\.([cm]?[jt]sx?|json|ya?ml)$/;

const ci: Command = {
  description: "Judge a branch, or the index, by every rule that needs no agent. Only new faults count.",
  flags: {
    base: { type: "string", description: "The ref that HEAD is to be merged into. Its rules judge." },
    staged: { type: "boolean", description: "Judge what is staged, for a git hook." },
    allow: {
      type: "string",
      description: "Rules whose findings only warn this time: ids with commas between them, or `all`.",
    },
    ...FINDING_FLAGS,
  },
  async run(invocation) {
    const { project, flags } = invocation;
    const { base, staged, allow = "" } = flags;
    if ((base === undefined) === !staged)
      throw new UsageError("Give either --base <ref> or --staged: nerviz ci --base origin/main");
    const { breaches, aboutRules } = await inHistory(project.root, async (history) =>
      typeof base === "string"
        ? onBranch(base, history, project)
        : { breaches: await judgeIndex(await history.index(), await project.open()), aboutRules: [] },
    );
    const allowed = String(allow).split(/[\s,]+/);
    const findings = breaches.map(
      ({ id, finding }): Finding =>
        id !== undefined && (allowed.includes(id) || allowed.includes("all"))
          ? { ...finding, severity: "warning" }
          : finding,
    );
    return printFindings([...findings, ...aboutRules], "ci", invocation);
  },
};

export const commands: Commands = { ci };

async function onBranch(
  ref: string,
  history: History,
  project: Project,
): Promise<{ breaches: Breach[]; aboutRules: Finding[] }> {
  const { tip, range, commits } = await history.branchFrom(ref);
  // A branch that has dropped or broken the config is still judged.
  const own = await project.openWith(new Map()).catch((error: Error) => error);
  const ours = own instanceof Error ? undefined : own;
  const judging = (await rulesAt(tip, ours, history, project)) ?? ours;
  if (!judging) throw own ?? new UsageError("There is no Nerviz config. Run `npx nerviz init` to write one.");
  const breaches = await judgeBranch(range, commits, history, judging);
  const touched = (await range.files()).map(({ path }) => path).filter((path) => holdsRules(path, judging));
  const finding = (severity: Finding["severity"], rule: string, message: string): Finding => ({
    rule,
    severity,
    path: touched[0],
    message,
  });
  if (!ours)
    return {
      breaches,
      aboutRules: [
        finding(
          "error",
          "no-rules",
          `This branch has no rules that load. ${own instanceof Error ? own.message : ""}`,
        ),
      ],
    };
  // What the base has gained since is not this branch's doing.
  const before = touched.length > 0 ? await rulesAt(range.base ?? tip, ours, history, project) : undefined;
  const aboutRules = [
    ...ours.plan.notices
      .filter(({ atEachPrompt }) => atEachPrompt)
      .map(({ text }) => finding("error", "stale-build", text)),
    ...(before ? loosenings(before.plan, ours.plan) : []).map((text) =>
      finding(
        "warning",
        "loosens",
        `This branch ${text}. The base's rules judged this run, and the change takes effect after the merge.`,
      ),
    ),
  ];
  return { breaches, aboutRules };
}

function holdsRules(path: string, { plan }: Engine): boolean {
  return ["config", "package", "launcher"].includes(plan.setup[path] ?? "") || path === defaultSetup.launcher;
}

/** Nothing where that commit has no config, as before the branch that brings Nerviz in. */
async function rulesAt(
  commit: string,
  ours: Engine | undefined,
  history: History,
  project: Project,
): Promise<Engine | undefined> {
  const changed = (await history.changedSince(commit)).filter(({ path }) => MAY_HOLD_RULES.test(path));
  if (ours && !changed.some(({ path }) => holdsRules(path, ours))) return ours;
  const versions = new Map<string, string | undefined>();
  for (const { path, absolutePath, previous } of changed) {
    const text = await previous();
    if (text === undefined || withLf(text) !== withLf(readText(absolutePath) ?? "")) versions.set(path, text);
  }
  return project.openWith(versions);
}
