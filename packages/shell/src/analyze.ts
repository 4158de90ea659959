import { runBash } from "./bash/script.js";
import { Findings, type Grammar } from "./findings.js";
import { NotPlain, PLAIN_GRAMMAR } from "./grammar/plain.js";
import { LIMITS, LimitExceeded } from "./limits.js";
import type { Analysis, Surroundings } from "./types.js";

/** Works out what a command line would run, read and write. It runs nothing, and no line makes it throw. */
export async function analyze(command: string, surroundings: Surroundings): Promise<Analysis> {
  try {
    return analyzeWith(PLAIN_GRAMMAR, command, surroundings);
  } catch {
    const grammar = await import("./grammar/full.js");
    const work = (): Analysis => analyzeWith(grammar, command, surroundings);
    return command.length > LIMITS.untimedCharacters ? (await import("./in-time.js")).inTime(work) : work();
  }
}

/** Throws only when the grammar gives up. */
export function analyzeWith(grammar: Grammar, command: string, surroundings: Surroundings): Analysis {
  const findings = new Findings(surroundings, grammar);
  try {
    if (command.length > LIMITS.characters) {
      throw new LimitExceeded(`It is longer than ${LIMITS.characters} characters.`);
    }
    if (surroundings.dialect === "bash") runBash(command, findings);
    else if (!grammar.runPowerShell(command, findings, findings.places.cwd, {})) {
      findings.problem ??= "It has a syntax error: a quote or a bracket is not matched.";
    }
  } catch (error) {
    if (error instanceof NotPlain) throw error;
    findings.problem ??= error instanceof LimitExceeded ? error.message : `Its analysis failed: ${error}`;
  }
  return findings.toAnalysis();
}
