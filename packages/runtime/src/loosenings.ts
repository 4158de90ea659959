// What one plan holds and another does not. A locked config, `doctor` and `ci` all ask this.
import { fieldsOf } from "@nerviz/basics";
import { matchesGlobs } from "@nerviz/core";
import {
  type ClassPlan,
  type ModePlan,
  type Plan,
  type RulePlan,
  STRICTNESS,
  verdictOf,
} from "@nerviz/core/engine";

type Rules = Pick<Plan, "classes" | "modes"> & Partial<Pick<Plan, "hosts">>;
type Globs = readonly string[] | undefined;

/** Each is the rest of a sentence that starts with the second plan's config. */
export function loosenings(before: Rules, after: Rules): string[] {
  const ofRuns = before.modes.flatMap((was) =>
    after.modes.filter(({ name }) => name === was.name).flatMap((is) => looserRuns(was, is)),
  );
  return [...lostRules(before, after), ...ofRuns];
}

/** The same without the programs that modes run and their time limits, which a locked config may leave open. */
export function lostRules(before: Rules, after: Rules): string[] {
  const all = [
    ...missing(before.hosts, after.hosts).map((host) => `takes ${host} out of \`hosts\``),
    ...before.modes.flatMap((mode) =>
      inMode(
        mode,
        after.modes.find(({ name }) => name === mode.name),
      ),
    ),
    ...before.classes.flatMap((each) =>
      inClass(
        each,
        after.classes.find(({ name }) => name === each.name),
      ),
    ),
  ];
  return [...new Set(all)];
}

/** Whether the mode holds this very rule, and no less strictly. */
export function holds(mode: ModePlan, rule: RulePlan): boolean {
  const strictness = (verdict: RulePlan["verdict"] = "off"): number => STRICTNESS.indexOf(verdict);
  return (mode.rules ?? []).some(
    ({ id, digest }) =>
      id === rule.id && digest === rule.digest && strictness(verdictOf(id, mode)) >= strictness(rule.verdict),
  );
}

/** How a mode as a whole binds less than it did. */
export function looserLimits(before: ModePlan, after: ModePlan): string[] {
  const name = `mode \`${before.name}\``;
  return [
    before.level === "block" && after.level === "warn" && `sets ${name} to warn`,
    after.for && (!before.for || missing(before.for, after.for).length > 0) && `limits ${name} with \`for\``,
    after.maxBlocks < before.maxBlocks && `lowers maxBlocks of ${name}`,
  ].flatMap((text) => text || []);
}

/** Other commands may check nothing, and a suite that runs out of time holds nothing. */
function looserRuns(before: ModePlan, after: ModePlan): string[] {
  const [was, is] = [before, after].map(({ options }) => JSON.stringify(fieldsOf(options).commands));
  return [
    was !== is && `changes the commands of mode \`${before.name}\``,
    after.timeoutSeconds < before.timeoutSeconds && `lowers timeoutSeconds of mode \`${before.name}\``,
  ].flatMap((text) => text || []);
}

function inMode(before: ModePlan, after: ModePlan | undefined): string[] {
  if (!after) return [`switches mode \`${before.name}\` off`];
  const lost = (before.rules ?? []).filter(
    (rule) => rule.verdict !== "off" && !rule.ofClasses && !holds(after, rule),
  );
  return [
    ...looserLimits(before, after),
    ...lost.map(({ id, verdict: was }) => {
      const now = verdictOf(id, after);
      if (now === undefined) return `drops or rewrites rule \`${id}\``;
      return now === was ? `changes what rule \`${id}\` covers` : `sets rule \`${id}\` to ${now}`;
    }),
  ];
}

function inClass(before: ClassPlan, after: ClassPlan | undefined): string[] {
  const name = `class \`${before.name}\``;
  if (!after) return [`drops ${name}`];
  const members = [...before.skills, ...before.agents];
  const territory = ({ overrides, writeAllow }: ClassPlan, member: string): Globs =>
    overrides[member]?.writeAllow ?? writeAllow;
  return [
    ...[...missing(before.skills, after.skills), ...missing(before.agents, after.agents)].map(
      (member) => `takes ${member} out of ${name}`,
    ),
    ...members.flatMap((member) =>
      isWider(territory(before, member), territory(after, member)) ? `widens a territory of ${name}` : [],
    ),
    ...missing(before.cannotCall, after.cannotCall).map((other) => `lets ${name} call \`${other}\``),
    ...(before.sticky && !after.sticky ? [`ends the phase of ${name} at each prompt`] : []),
  ];
}

/** A new glob is inside an old one only where that is a plain folder. Other globs cannot be compared. */
function isWider(before: Globs, after: Globs): boolean {
  if (!before || after?.length === 0) return false;
  const isExclusion = (glob: string): boolean => glob.startsWith("!");
  const includesOf = (globs: readonly string[]): string[] => {
    const includes = globs.filter((glob) => !isExclusion(glob));
    return includes.length === 0 && globs.length > 0 ? ["**"] : includes;
  };
  const folders = includesOf(before).filter((glob) => !/[*?[{]/.test(glob.replace(/(^|\/)\*\*$/, "")));
  return (
    !after ||
    missing(before.filter(isExclusion), after).length > 0 ||
    missing(includesOf(after), includesOf(before)).some((glob) => !matchesGlobs(glob, folders))
  );
}

function missing(wanted: readonly string[] = [], present: readonly string[] = []): string[] {
  return wanted.filter((each) => !present.includes(each));
}
