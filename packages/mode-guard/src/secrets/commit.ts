import { isBinary } from "@nerviz/basics";
import { listOf } from "@nerviz/basics/wording";
import type { CommitEvent, CommitFile } from "@nerviz/core";
import { findSecrets } from "@nerviz/secrets";
import { byRule, type GuardContext, type Refusal } from "../verdicts.js";
import { isSecretFile } from "./files.js";
import { leaksIn, linesOfFile } from "./lines.js";

export async function judgeCredentials(
  { files, message }: CommitEvent,
  context: GuardContext,
): Promise<Refusal> {
  const places: string[] = [];
  for (const file of await files()) places.push(...(await credentialsIn(file, context)));
  const inMessage = findSecrets(message);
  places.push(...inMessage.map(({ kind }) => `the commit message (${kind})`));
  if (places.length === 0) return undefined;
  return byRule(
    "secret-commit",
    context.options,
    `This commit would hold a credential: ${listOf(places, 10)}.`,
    "Move it to an ignored file or the environment, and stage the file again. For one that is not real, put `nerviz-allow-secret` on its line.",
  );
}

/** Only those that the commit adds: one that is in the history already is not this commit's fault. */
async function credentialsIn(file: CommitFile, context: GuardContext): Promise<string[]> {
  const { path, kind, content, previous } = file;
  // A file that this very command rewrites in a way that cannot be read may be the fix.
  const text = await content();
  if (!text) return [];
  const found = isBinary(text) ? [] : findSecrets(text);
  if (found.length === 0) {
    // A file that the project lists and has committed, such as an encrypted one, is meant to be there.
    const isMeant = text.includes("nerviz-allow-secret") || (kind === "modified" && context.options.secrets);
    if (isMeant || !isSecretFile(path, context.options)) return [];
    return (await leaksIn(linesOfFile(file, context, {}, text))).map(() => `${path} (a file of secrets)`);
  }
  const linesOf = (whole: string): string[] => whole.split("\n").map((line) => line.trim());
  const [lines, old] = [linesOf(text), new Set(linesOf((await previous()) ?? ""))];
  // A key's first line is the same in every key.
  const isOld = (line: number): boolean =>
    lines
      .slice(line - 1, lines[line - 1]?.endsWith("-----") ? line + 1 : line)
      .every((each) => old.has(each));
  return found.filter(({ line }) => !isOld(line)).map(({ line, kind }) => `${path}:${line} (${kind})`);
}
