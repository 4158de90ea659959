import type { CommandContext } from "@nerviz/core";
import type { Options } from "./options.js";

/** An agent, with its class. The name of a class or a skill stands for an agent that works under it. */
export function recipient(
  name: string,
  context: CommandContext<Options>,
): { is(names: readonly string[]): boolean } {
  const actors = [context.actorFor({ agent: name }), context.actorFor({ skill: name })];
  return { is: (names) => actors.some((actor) => actor.is(names)) };
}

export function recipientNames({ inject }: Options): string[] {
  return [...new Set(inject.flatMap(({ to = [], paths }) => (paths ? [] : to)))];
}
