import { type Actor, type Context, note, type ProjectContext, type Verdict, warn } from "@nerviz/core";
import { excerptOf, type Problem, withoutRepeats } from "./excerpt.js";
import { fit } from "./fit.js";
import { atStartOf, type Injection, type Options } from "./options.js";

export interface Handout {
  readonly text: string;
  /** The files that did not fit whole. */
  readonly cut: readonly string[];
  readonly problems: readonly Problem[];
}

export function handoutFor(actor: Pick<Actor, "is">, context: ProjectContext<Options>): Handout {
  return handoutOf(atStartOf(actor, context.options), context);
}

export function handoutOf(entries: readonly Injection[], context: ProjectContext<Options>): Handout {
  const { maxChars } = context.options;
  return context.watched(() => {
    const excerpts = entries.map((entry) => excerptOf(entry, context));
    return {
      ...fit(withoutRepeats(excerpts), maxChars),
      problems: excerpts.flatMap(({ problems }) => problems),
    };
  });
}

export function handOver(context: Context<Options>): Verdict<"note" | "warn">[] {
  const { text, problems } = handoutFor(context.actor, context);
  const who = `\`${context.actor.agent?.type}\``;
  return [
    ...(text ? [note(text)] : []),
    ...problems.map((problem) =>
      warn(`Nerviz: ${who} starts without some of its context: ${problem.text} ${problem.fix}`),
    ),
  ];
}
