// The files that a rule is about, as globs.
import { inAnyModule, layerFor } from "./blueprint.js";
import { type Choice, filesUnder, globsOf } from "./stack.js";

export const MIGRATIONS: readonly string[] = [
  "**/migrations/**",
  "**/db/migration/**",
  "alembic/versions/**",
];

/** A scope is a role, or one of the names below. A role that the blueprint does not place may be in any layer. */
export function foldersOf(scopes: readonly string[], choice: Choice): string[] {
  const { blueprint } = choice;
  const named: Readonly<Record<string, readonly string[]>> = {
    sources: globsOf(choice, "roots").map((root) => `${root}/**`),
    tests: globsOf(choice, "tests"),
    migrations: MIGRATIONS,
  };
  const ofRole = (role: string): string[] =>
    [layerFor(role, blueprint) ?? blueprint.layers]
      .flat()
      .flatMap((layer) => filesUnder(inAnyModule(layer), choice));
  return [...new Set(scopes.flatMap((scope) => named[scope] ?? ofRole(scope)))];
}

/** The sources with one of the words in their name, or in that of a folder. */
export function namedLike(words: readonly string[], choice: Choice): string[] {
  const spellings = words.flatMap((word) => [word, word.charAt(0).toUpperCase() + word.slice(1)]);
  return globsOf(choice, "roots").flatMap((root) => [
    `${root}/**/*{${spellings}}*`,
    `${root}/**/*{${spellings}}*/**`,
  ]);
}

/** A test wires layers together, wherever it lies. */
export function butTests(choice: Choice): string[] {
  return globsOf(choice, "tests")
    .filter((glob) => glob.startsWith("**/"))
    .map((glob) => `!${glob}`);
}
