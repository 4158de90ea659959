import { stripVTControlCharacters } from "node:util";
import { code, indented, shortened } from "@nerviz/basics/wording";
import { ask, block, type Program, type ShellEvent, type Verdict } from "@nerviz/core";
import { maskSecrets } from "@nerviz/secrets";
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
    const [call] = callsNamedBy(rule, shell, context.root) as [Program];
    const { path, absolutePath, root } = context.locate(call.git?.cwd ?? call.cwd ?? shell.cwd);
    // A push from another repository is not this project's.
    if (path === absolutePath) continue;
    const result = await context.run(rule.run, { cwd: root, timeoutSeconds: context.secondsLeft() * MARGIN });
    const [check, command] = [code(rule.run.join(" ")), rule.command.map(code).join(" or ")];
    const opening = `${check} must pass before ${command}, and it`;
    if (result.status === "ok") continue;
    if (result.status !== "failed") {
      const why =
        result.status === "missing"
          ? "could not be started"
          : "did not finish within modes.require.timeoutSeconds";
      verdicts.push(ask(`${opening} ${why}.`, { rule: rule.id }));
      continue;
    }
    const output = stripVTControlCharacters(`${result.stdout}\n${result.stderr}`)
      .split(/\r?\n/)
      .filter(Boolean)
      .slice(-MOST_LINES);
    const lines = [
      `${opening} fails:`,
      indented(
        maskSecrets(
          output.map((line) => shortened(line, 300)).join("\n") || `It ended with code ${result.exitCode}.`,
        ),
      ),
      rule.reason ?? "Fix what it reports, and try again.",
      ...(shell.programs.indexOf(call) > 0
        ? ["The check ran before all of this line. If an earlier part is the fix, run that part alone first."]
        : []),
    ];
    verdicts.push(block(lines.join("\n"), { rule: rule.id }));
  }
  return verdicts;
}
