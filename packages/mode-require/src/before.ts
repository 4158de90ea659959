import { isAbsolute } from "node:path";
import { code, indented } from "@nerviz/basics/wording";
import { ask, block, type Location, type Program, type ShellEvent, type Verdict } from "@nerviz/core";
import { shownLines } from "@nerviz/secrets";
import { callsNamedBy } from "./calls.js";
import type { Before, RequireContext } from "./options.js";

const MOST_LINES = 30;
/** Kept back from a check's time, to answer in. */
const MARGIN = 0.95;

export async function runChecks(
  rules: readonly Before[],
  shell: ShellEvent,
  context: RequireContext,
): Promise<Verdict<"block" | "ask">[]> {
  const verdicts: Verdict<"block" | "ask">[] = [];
  for (const rule of rules) {
    const placeOf = ({ git, cwd }: Program): Location => context.locate(git?.cwd ?? cwd ?? shell.cwd);
    // A push from another repository is not this project's.
    const call = callsNamedBy(rule, shell, context.root).find((each) => !isAbsolute(placeOf(each).path));
    if (!call) continue;
    const { root } = placeOf(call);
    const result = await context.run(rule.run, { cwd: root, timeoutSeconds: context.secondsLeft() * MARGIN });
    const [check, command] = [code(rule.run.join(" ")), rule.command.map(code).join(" or ")];
    const opening = `${check} must pass before ${command}, and it`;
    if (result.status === "ok") continue;
    if (result.status !== "failed") {
      const why =
        result.status === "missing"
          ? "could not be started"
          : "did not finish within modes.require.timeoutSeconds";
      verdicts.push(ask(`${opening} ${why}. Run the command without this check?`, { rule: rule.id }));
      continue;
    }
    const output = shownLines(`${result.stdout}\n${result.stderr}`, "last", MOST_LINES).join("\n");
    const lines = [
      `${opening} fails:`,
      indented(output || `It ended with code ${result.exitCode}.`),
      rule.reason ?? "Fix what it reports, and try again.",
      ...(shell.programs.indexOf(call) > 0
        ? ["The check ran before all of this line. If an earlier part is the fix, run that part alone first."]
        : []),
    ];
    verdicts.push(block(lines.join("\n"), { rule: rule.id }));
  }
  return verdicts;
}
