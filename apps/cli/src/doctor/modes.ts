import { messageOf } from "@nerviz/basics";
import { describeFinding, type Health, health } from "@nerviz/core";
import type { Engine, ModePlan } from "@nerviz/core/engine";
import { countsOf } from "../findings.js";
import { inMode } from "../mode-commands.js";

const MOST_SHOWN = 10;
const NO_ARGUMENTS = { operands: [], flags: {} };

/** The mode's own lines, and with `gate` its checks of the whole project. */
export async function checkMode(mode: ModePlan, engine: Engine, gate: boolean): Promise<Health[]> {
  const lines = mode.level === "warn" ? [health.warn("It is set to warn, and refuses nothing.")] : [];
  try {
    const loaded = await engine.loadMode(mode.name);
    lines.push(...((await inMode(mode, engine, NO_ARGUMENTS, (context) => loaded.doctor?.(context))) ?? []));
    for (const [words, command] of Object.entries(gate ? (loaded.commands ?? {}) : {})) {
      if (!("find" in command && command.gates)) continue;
      const findings = await inMode(mode, engine, NO_ARGUMENTS, (context) => command.find(context));
      const errors = findings.filter(({ severity }) => severity === "error");
      const text = [
        `${countsOf(findings)} in the whole project.`,
        ...errors.slice(0, MOST_SHOWN).map(describeFinding),
      ].join("\n");
      const line = errors.length > 0 && mode.level === "block" ? health.fail : health.warn;
      lines.push(
        findings.length === 0 ? health.pass(text) : line(text, `\`npx nerviz ${words}\` lists them all.`),
      );
    }
  } catch (error) {
    lines.push(health.fail(messageOf(error)));
  }
  return lines;
}
