// The lines of the kit's rules that a hook holds, as rules of the config. The line itself is the reason.
import { parse } from "yaml";
import { promptsIn } from "./kit.js";
import { ownText } from "./own-files.js";
import { butTests, foldersOf, MIGRATIONS } from "./scopes.js";
import type { Ban, Choice } from "./stack.js";

interface Entry extends Partial<Ban> {
  readonly in: readonly string[];
  readonly butIn?: readonly string[];
}

export function patternsFor(choice: Choice): object[] {
  const entries: Record<string, Entry> = parse(ownText("kit/patterns.yaml"));
  const reasons = reasonsById();
  return Object.entries(entries).map(([id, entry]) => {
    const { in: scopes, butIn = [], refuses, passes, ...rest } = { ...entry, ...choice.stack.patterns[id] };
    return {
      id,
      in: [...codeIn(scopes, choice), ...butIn.map((glob) => `!${glob}`)],
      ...rest,
      reason: reasons.get(id),
      examples: { refuses, passes },
    };
  });
}

export function protectedMigrations(): object {
  const id = "migrations-never-change";
  return {
    id,
    files: [
      ...MIGRATIONS.map((glob) => `${glob}/*.{sql,py,ts}`),
      "!**/{env,__init__}.py",
      "!**/{index,*.test}.ts",
    ],
    existing: true,
    reason: reasonsById().get(id),
    examples: { refuses: ["migrations/001_accounts.sql"], passes: ["migrations/env.py"] },
  };
}

function codeIn(scopes: readonly string[], choice: Choice): string[] {
  const endings = [choice.stack.extension, ...(scopes.includes("migrations") ? ["sql"] : [])];
  const globs = foldersOf(scopes, choice).flatMap((glob) =>
    glob.endsWith("/**") ? endings.map((ending) => `${glob}/*.${ending}`) : glob,
  );
  return [...globs, ...(scopes.includes("tests") ? ["!.claude/**"] : butTests(choice))];
}

function reasonsById(): Map<string | undefined, string | undefined> {
  const lines = Object.values(promptsIn("kit"))
    .join("\n")
    .matchAll(/^- (.+) \[enforced: ([\w-]+)\]$/gm);
  return new Map(Array.from(lines, ([, text, id]) => [id, text?.replace(/,? as in \{\{.*\}\}/, "")]));
}
