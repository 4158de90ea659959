// Every rule of guard, for core.
import { type Evidence, type ListedRule, matchesGlobs } from "@nerviz/core";
import { type Options, RULE_DEFAULTS, type RuleId } from "./options.js";
import { deniedCall, deniesTool } from "./rules/deny.js";
import { severityOf } from "./verdicts.js";

const CALL: readonly Evidence[] = ["call"];
/** What was unsaved at the time is gone. The other built-in rules show in a call. */
const SEEN_IN: Partial<Record<RuleId, readonly Evidence[]>> = {
  "discard-work": [],
  "secret-commit": ["commit"],
};

export function rulesOf(options: Options): ListedRule[] {
  const { deny, protect, branches, freeze, sweep, unknownWrites } = options;
  const protection = severityOf("self-protection", options);
  const each = (id: string, entries: readonly unknown[], seenIn: readonly Evidence[]): ListedRule[] =>
    entries.map((about) => ({ id, verdict: "block", about, seenIn }));
  return [
    ...(Object.keys(RULE_DEFAULTS) as RuleId[]).flatMap((id) =>
      (id === "secret-read" ? secretsOf(options) : [undefined]).map((about) => ({
        id,
        verdict: severityOf(id, options),
        about,
        seenIn: SEEN_IN[id] ?? CALL,
      })),
    ),
    { id: "hooks-off", verdict: protection === "ask" ? "block" : protection, seenIn: CALL },
    ...["territory", "cannot-call"].map(
      (id): ListedRule => ({ id, verdict: "block", ofClasses: true, seenIn: CALL }),
    ),
    { id: "unknown-writes", verdict: unknownWrites === "ask" ? "ask" : "off", seenIn: CALL },
    { id: "sweep", verdict: sweep ? "block" : "off", about: sweep, seenIn: [] },
    ...each("protected-branch", branches, []),
    ...each("frozen-spec", freeze, ["diff"]),
    ...deny.map(
      (rule): ListedRule => ({
        ...rule,
        seenIn: CALL,
        isBrokenBy: async (example, { analyze, root }) =>
          deniesTool(rule, example) ||
          deniedCall(rule, (await analyze(example, root)).programs, root) !== undefined,
      }),
    ),
    ...protect.map(
      (rule): ListedRule => ({
        ...rule,
        // A diff does not show whether the generator wrote a file, nor a call whether the file was committed.
        seenIn: [...(rule.existing ? [] : CALL), ...(rule.generated ? [] : (["diff"] as const))],
        isBrokenBy: (example, { locate }) => matchesGlobs(locate(example).path, rule.files),
      }),
    ),
  ];
}

/** An entry for each glob, so that one more glob tightens the rule and leaves the others as they are. */
function secretsOf({ secrets, secretReads }: Options): unknown[] {
  const exclusions = secrets?.filter((glob) => glob.startsWith("!"));
  return [
    ...(secrets?.map((glob) => [glob, exclusions]) ?? [undefined]),
    ...(secretReads === "any" ? ["any"] : []),
  ];
}
