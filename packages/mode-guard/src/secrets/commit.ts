// Loaded only for a command that makes a commit.
import { listOf, readText } from "@nerviz/basics";
import type { GitCall, ShellEvent } from "@nerviz/core";
import { type CommitFile, filesToCommit, Git } from "@nerviz/git";
import { findSecrets } from "@nerviz/secrets";
import { byRule, type GuardContext, type Refusal } from "../verdicts.js";
import { leaksIn, linesOfFile } from "./lines.js";
import { isSecretFile } from "./suspects.js";

/** `steps` are the git calls of the command line, up to the commit. */
export async function judgeCredentials(
  steps: readonly GitCall[],
  cwd: string,
  shell: ShellEvent,
  context: GuardContext,
): Promise<Refusal> {
  const git = new Git(context.run, cwd);
  const written = new Map(shell.writes.map((write) => [write.absolutePath, write]));
  const created = shell.writes.filter(({ kind }) => kind === "write").map(({ absolutePath }) => absolutePath);
  const places: string[] = [];
  for (const file of await filesToCommit(git, steps, created)) {
    const write = written.get(file.absolutePath);
    // A file that this very command rewrites in a way that cannot be read may be the fix.
    const onDisk = write ? write.content : readText(file.absolutePath);
    places.push(
      ...(await credentialsIn(
        file,
        file.stagedBlob ? await git.blob(file.stagedBlob) : onDisk,
        git,
        context,
      )),
    );
  }
  const inMessage = findSecrets(steps.at(-1)?.options.message?.join("\n") ?? "");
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
async function credentialsIn(
  { absolutePath, headBlob }: CommitFile,
  text: string | undefined,
  git: Git,
  context: GuardContext,
): Promise<string[]> {
  if (!text) return [];
  const found = text.includes("\0") ? [] : findSecrets(text);
  const location = context.locate(absolutePath);
  const { path } = location;
  if (found.length === 0) {
    // A file that the project lists and has committed, such as an encrypted one, is meant to be there.
    const isMeant = text.includes("nerviz-allow-secret") || (headBlob && context.options.secrets);
    if (isMeant || !isSecretFile(path, context.options)) return [];
    return (await leaksIn(linesOfFile(location, context, {}, text))).map(() => `${path} (a file of secrets)`);
  }
  const linesOf = (whole: string): string[] => whole.split("\n").map((line) => line.trim());
  const [lines, old] = [linesOf(text), new Set(linesOf(headBlob ? await git.blob(headBlob) : ""))];
  // A key's first line is the same in every key.
  const isOld = (line: number): boolean =>
    lines
      .slice(line - 1, lines[line - 1]?.endsWith("-----") ? line + 1 : line)
      .every((each) => old.has(each));
  return found.filter(({ line }) => !isOld(line)).map(({ line, kind }) => `${path}:${line} (${kind})`);
}
