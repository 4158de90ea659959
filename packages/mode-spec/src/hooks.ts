// A spec is judged when its status moves, and never for what it was before.
import { firstOf } from "@nerviz/basics/wording";
import {
  ask,
  block,
  type Change,
  type CommitEvent,
  describeFinding,
  type Finding,
  type Verdict,
  type WriteEvent,
  type WritesEvent,
} from "@nerviz/core";
import { gapsBeforeImplemented } from "./completion.js";
import { isSpec, type SpecContext } from "./options.js";
import { gapsBeforeApproval, type Spec } from "./readiness.js";
import { isApproved, isImplemented } from "./status.js";

/** The specs that a command wrote with no look at the result. */
const UNJUDGED = "unjudged";

export async function judgeWrites(
  specs: readonly WriteEvent[],
  { writes: all, shell }: WritesEvent,
  context: SpecContext,
): Promise<Verdict[]> {
  const moved = all.filter((write) => write.moved).map(({ absolutePath }) => context.read(absolutePath));
  const verdicts: Verdict[] = [];
  for (const { content: text, ...place } of specs) {
    if (text === undefined) context.store.append(UNJUDGED, place.absolutePath);
    if (text === undefined && /approved|implemented/i.test(shell?.command ?? ""))
      verdicts.push(
        block(
          `This command may change the status of ${place.path}. Use Edit for that, so that Nerviz can check it.`,
          { rule: "spec-incomplete" },
        ),
      );
    if (text === undefined || moved.includes(text)) continue;
    const before = context.read(place.absolutePath);
    const refusals = await judgeMove({ ...place, text }, before, context);
    verdicts.push(...refusals);
    if (refusals.length === 0 && approves(before, text))
      verdicts.push(
        ask(`Do you approve ${place.path}? Only the user approves a spec.`, { rule: "spec-approval" }),
      );
  }
  return verdicts;
}

export async function judgeUnseen(
  changes: readonly Change[],
  context: SpecContext,
): Promise<Verdict<"block">[]> {
  const unjudged = context.store.list<string>(UNJUDGED);
  const gone = await Promise.all(
    changes.filter(({ kind }) => kind === "deleted").map((change) => change.previous()),
  );
  const verdicts: Verdict<"block">[] = [];
  for (const change of changes) {
    const text = context.read(change.absolutePath);
    const wasSeen = change.authors.every(({ named }) => named) && !unjudged.includes(change.absolutePath);
    if (text === undefined || wasSeen || gone.includes(text)) continue;
    const before = await change.previous();
    const approval = `A command has approved ${change.path}, which only the user does.`;
    verdicts.push(
      ...(approves(before, text)
        ? [
            block(`${approval}\nSet it back to \`draft\`, or ask the user.`, {
              rule: "spec-approval",
              acceptable: approval,
            }),
          ]
        : await judgeMove({ ...change, text }, before, context)),
    );
  }
  return verdicts;
}

/** Whoever merges a diff approves it. */
export async function judgeDiff({ files }: CommitEvent, context: SpecContext): Promise<Verdict<"block">[]> {
  const verdicts: Verdict<"block">[] = [];
  const specs = (await files()).filter(({ path }) => isSpec(path, context.options));
  const gone = await Promise.all(
    specs.filter(({ kind }) => kind === "deleted").map((file) => file.previous()),
  );
  for (const file of specs) {
    const text = await file.content();
    if (text !== undefined && !gone.includes(text))
      verdicts.push(...(await judgeMove({ ...file, text }, await file.previous(), context)));
  }
  return verdicts;
}

function approves(before: string | undefined, after: string): boolean {
  return isApproved(after) && !isApproved(before);
}

async function judgeMove(
  spec: Spec,
  before: string | undefined,
  context: SpecContext,
): Promise<Verdict<"block">[]> {
  const closes = isImplemented(spec.text) && !isImplemented(before);
  return [
    ...refusal(
      `${spec.path} is not ready for approval:`,
      approves(before, spec.text) ? gapsBeforeApproval(spec, context) : [],
      "Settle these with the user while it is a draft.",
    ),
    ...refusal(
      `${spec.path} is not implemented yet:`,
      closes ? await gapsBeforeImplemented(spec, context) : [],
      "Finish these first. If one cannot be done, set the status to `implemented-blocked`, and say why.",
    ),
  ];
}

function refusal(opening: string, findings: readonly Finding[], way: string): Verdict<"block">[] {
  const lines = [opening, ...firstOf(findings.map(describeFinding), 20), way];
  return findings[0] ? [block(lines.join("\n"), { rule: findings[0].rule, findings })] : [];
}
