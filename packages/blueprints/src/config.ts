import { boundariesFor } from "./boundaries.js";
import { classesFor, formsOf } from "./classes.js";
import type { KitConfig, Surroundings } from "./kit.js";
import { ownNames } from "./own-files.js";
import { patternsFor, protectedMigrations } from "./patterns.js";
import { MIGRATIONS } from "./scopes.js";
import type { Choice } from "./stack.js";

const PUSH = {
  id: "push",
  run: "git push",
  verdict: "ask",
  examples: { refuses: ["git push origin HEAD"], passes: ["git stash push"] },
};

export function configFor(choice: Choice, { requireClass, kept }: Surroundings): KitConfig {
  const classes = classesFor(choice);
  return {
    classes,
    modes: {
      guard: {
        does: "Holds the territories, freezes an approved use case and committed migrations, and asks before a push.",
        options: { freeze: [{}], deny: [PUSH], protect: [protectedMigrations()] },
      },
      spec: {
        does: "You approve a spec, no code is written for a draft, and implemented means tested.",
        options: { builders: ["tester", "executor"] },
      },
      check: {
        does: "Holds the layers and the enforced lines of .claude/rules, and compiles after an edit.",
        options: { boundaries: boundariesFor(choice), patterns: patternsFor(choice) },
      },
      lint: { does: "No turn ends with a new finding of the project's linters.", options: {} },
      format: { does: "Formats each edited file with the project's formatter.", options: {} },
      tests: { does: "No turn ends red, and no commit is made red.", options: {} },
      proof: {
        does: "Whoever writes code for a spec or a bug must have run it.",
        options: {
          for: ["executor", "fix-bug", "small-change"],
          ignore: [...MIGRATIONS, "alembic/**"],
        },
      },
      context: {
        does: "Hands the layers and the pattern catalog to the agents that need them, and each rule with its files.",
        options: {
          inject: [
            {
              to: ["driver", "executor", "verifier"],
              file: ".claude/rules/architecture.md",
              sections: ["Architecture"],
            },
            { to: ["executor", "verifier"], file: "docs/patterns.md" },
          ],
        },
      },
      schema: {
        does: "Keeps prompts and settings valid. With requireClass, each skill and agent must be in a class.",
        options: {
          requireClass,
          classes: formsOf(classes, kept),
          aheadOfCode: [`.claude/rules/{${ownNames("kit/rules")}}.md`],
        },
      },
      compose: { does: "Once there is a Compose file, no turn ends on a broken stack.", options: {} },
      audit: { does: "Records what each skill and agent did and cost.", options: { skip: ["observer"] } },
    },
  };
}
