// Protected files and frozen specs in a diff, whoever made it.
import { posix } from "node:path";
import { groupBy } from "@nerviz/basics";
import {
  block,
  type CommitEvent,
  type CommitFile,
  describeFinding,
  type Finding,
  matchesGlobs,
} from "@nerviz/core";
import { Git } from "@nerviz/git";
import { folderAround } from "./freeze/folders.js";
import { isExempt } from "./freeze/frozen.js";
import { frozenStatusOf, isLegalEdit } from "./freeze/spec.js";
import type { FreezeRule } from "./options.js";
import type { GuardContext, Refusal } from "./verdicts.js";

export async function judgeDiff({ files, base }: CommitEvent, context: GuardContext): Promise<Refusal[]> {
  const { protect, freeze } = context.options;
  const all = protect.length + freeze.length > 0 ? await files() : [];
  const findings = protect.flatMap(({ id, files: globs, generated, existing, reason }) =>
    all
      .filter(({ path, kind }) => !generated && matchesGlobs(path, globs) && !(existing && kind === "added"))
      .map(
        ({ path, kind }): Finding => ({
          rule: id,
          severity: "error",
          path,
          message: `is protected, and was ${kind}.`,
          fix: reason,
        }),
      ),
  );
  for (const rule of freeze) {
    for (const inFolder of groupBy(all, (file) => folderAround(file, rule)?.path).values())
      if (base) findings.push(...(await inFrozenFolder(inFolder, rule, base, context)));
  }
  return [...groupBy(findings, ({ rule }) => rule)].map(([rule, own]) =>
    block(own.map(describeFinding).join("\n"), { rule, findings: own }),
  );
}

async function inFrozenFolder(
  files: readonly CommitFile[],
  rule: FreezeRule,
  base: string,
  { run, root }: GuardContext,
): Promise<Finding[]> {
  const folder = files[0] && folderAround(files[0], rule);
  if (!folder) return [];
  const git = new Git(run, root);
  const specs = new Map<string, string>();
  for (const path of await git.lines("ls-tree", "-z", "--name-only", base, "--", `${folder.path}/`)) {
    const text = matchesGlobs(posix.basename(path), [rule.spec]) ? await git.blob(`${base}:./${path}`) : "";
    if (frozenStatusOf(text, rule)) specs.set(path, text);
  }
  const status = frozenStatusOf([...specs.values()][0], rule);
  const findings: Finding[] = [];
  for (const file of status ? files.filter((each) => !isExempt(each, folder, rule)) : []) {
    const before = specs.get(file.path);
    if (before !== undefined && isLegalEdit(before, await file.content(), rule)) continue;
    const message = `was ${file.kind}, but ${folder.path} is frozen: its spec is \`${status}\`.`;
    findings.push({
      rule: "frozen-spec",
      severity: "error",
      path: file.path,
      message,
      fix: "Start a new spec.",
    });
  }
  return findings;
}
