import { code, listOf } from "@nerviz/basics/wording";
import { type Actor, block, type WriteEvent } from "@nerviz/core";
import { type GuardContext, type Refusal, refuse } from "./verdicts.js";
import { allowedGlobs, pathsOf, whoIs } from "./wording.js";

export function judgeTerritory(writes: readonly WriteEvent[], actor: Actor): Refusal {
  const outside = writes.filter((write) => !actor.mayWrite(write));
  const { setting, sticky } = actor.territories.at(-1) ?? {};
  if (outside.length === 0) return undefined;
  const otherWay = outside[0]?.via === "tool" ? "through the shell" : "by any other tool";
  const verb = new Set(outside.map(({ path }) => path)).size > 1 ? "are" : "is";
  return block(
    [
      `${whoIs(actor)}: ${pathsOf(outside)} ${verb} outside ${actor.territories.length > 1 ? "their" : "its"} territory.`,
      `writeAllow: ${allowedGlobs(actor) || "nothing (read-only)"}`,
      `The same write ${otherWay} is refused too. Note the need in your answer, or ask the user to widen ${setting}.`,
      ...(sticky && !actor.agent
        ? ["This class stays in force across prompts, until the user types another skill."]
        : []),
    ].join("\n"),
    { rule: "territory" },
  );
}

export function judgeUnknownWrites(unknown: readonly string[], { options, actor }: GuardContext): Refusal {
  const hasLimits = hasTerritory(actor) || options.protect.length + options.freeze.length > 0;
  if (unknown.length === 0 || options.unknownWrites === "allow" || !hasLimits) return undefined;
  const parts = listOf(
    unknown.map((part) => code(part.slice(0, 80))),
    3,
  );
  return refuse(
    "unknown-writes",
    `Nerviz cannot tell where ${parts} writes, and unknownWrites is "ask". Use a literal path, or let the user approve it.`,
  );
}

export function hasTerritory({ territories }: Actor): boolean {
  return territories.length > 0 && territories.every(({ writeAllow }) => writeAllow);
}
