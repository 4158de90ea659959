import { runBash } from "./bash/script.js";
import { Findings } from "./findings.js";
import { LIMITS, LimitExceeded } from "./limits.js";
import { runPowerShell } from "./powershell/script.js";
import type { Analysis, Surroundings } from "./types.js";

/** Works out what a command line would run, read and write. It runs nothing, and no line makes it throw. */
export async function analyze(command: string, surroundings: Surroundings): Promise<Analysis> {
  const work = (): Analysis => analyzeNow(command, surroundings);
  return command.length > LIMITS.untimedCharacters ? (await import("./in-time.js")).inTime(work) : work();
}

/** With no time limit. */
export function analyzeNow(command: string, surroundings: Surroundings): Analysis {
  const findings = new Findings(surroundings);
  try {
    if (command.length > LIMITS.characters)
      throw new LimitExceeded(`It is longer than ${LIMITS.characters} characters.`);
    if (surroundings.dialect === "bash") runBash(command, findings);
    else if (!runPowerShell(command, findings, findings.places.cwd, {}))
      findings.problem ??= "It has a syntax error: a quote or a bracket is not matched.";
  } catch (error) {
    findings.problem ??= error instanceof LimitExceeded ? error.message : `Its analysis failed: ${error}`;
  }
  return findings.toAnalysis();
}
