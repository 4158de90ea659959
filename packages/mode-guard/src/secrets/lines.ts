// A secret is followed as the line of text that holds it.
import { posix } from "node:path";
import { once, readText } from "@nerviz/basics";
import type { Location } from "@nerviz/core";
import { Git } from "@nerviz/git";
import { type SecretLine, secretLinesOf } from "@nerviz/secrets";
import { secretFileKindOf } from "@nerviz/secrets/names";
import type { GuardContext } from "../verdicts.js";

export interface Origin {
  /** As a message names it. */
  readonly what: string;
  /** How to get the rest without the secret. */
  readonly instead: string;
  readonly isFile?: boolean;
  /** Asked last, and only about a line that would be shown, since it may run git. */
  isHarmless?(line: Line): Promise<boolean>;
}

export interface Line extends SecretLine {
  readonly origin: Origin;
  /** It stands for lines that cannot be seen from here, so any pattern may match it. */
  readonly isGuess?: boolean;
}

const UNSEEN = "Zq7unseen0secret9Xw";
/** Less of a long secret than this is the prefix that people show to tell keys apart. */
const TELLING_LENGTH = 12;
const TEST_VALUE = /test|dummy|fake|mock|example|sample|local|dev/i;

export function guessedLines(origin: Origin): Line[] {
  return [{ text: `SOME_KEY=${UNSEEN}`, secrets: [UNSEEN], origin, isGuess: true }];
}

function showsSecret({ text, secrets }: Line): boolean {
  return secrets.some(
    (secret) =>
      text.includes(secret.slice(0, TELLING_LENGTH)) || text.includes(secret.slice(-TELLING_LENGTH)),
  );
}

export function withoutValues(path: string): string {
  const quoted = /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
  const kind = secretFileKindOf(path);
  if (kind === "key") return "Let the program load the file itself, or ask the user.";
  const sign = kind === "env" ? "=" : "[=:]";
  return `To see the names without their values: \`sed -n 's/${sign}.*/=***/p' ${quoted}\`. A program can load the file itself.`;
}

/** The lines of a file of secrets. What git's history has already is no secret any more. */
export function linesOfFile(
  { path, absolutePath }: Location,
  { options, run }: GuardContext,
  origin: Partial<Origin> = {},
  text: string | undefined = readText(absolutePath),
  history = "HEAD",
): Line[] {
  const kind = secretFileKindOf(absolutePath);
  const committed = once(() =>
    new Git(run, posix.dirname(absolutePath)).answer(
      "cat-file",
      "blob",
      `${history}:./${posix.basename(absolutePath)}`,
    ),
  );
  const isHarmless = async (line: Line): Promise<boolean> => {
    if (await origin.isHarmless?.(line)) return true;
    const known = options.secrets ? undefined : await committed();
    return (
      known !== undefined && line.secrets.every((secret) => known.includes(secret) || TEST_VALUE.test(secret))
    );
  };
  const whole = { what: path, instead: withoutValues(path), isFile: true, ...origin, isHarmless };
  // A project's own list is taken at its word: all of such a file is secret.
  if (options.secrets && !text?.trim()) return guessedLines(whole);
  const lines = secretLinesOf(text ?? "", kind ?? "key").map((line) => ({ ...line, origin: whole }));
  if (!options.secrets) return lines;
  return lines.map((line) => ({
    ...line,
    secrets: [...line.secrets, line.text.replace(/^[^=]*=/, "").trim()].filter(Boolean),
  }));
}

/** The origins of the lines that would really give a secret away. */
export async function leaksIn(lines: readonly Line[]): Promise<Origin[]> {
  const origins = new Set<Origin>();
  for (const line of lines) {
    if (!origins.has(line.origin) && showsSecret(line) && !(await line.origin.isHarmless?.(line)))
      origins.add(line.origin);
  }
  return [...origins];
}
