import { join } from "node:path";
import { attempt, type Fields, fieldsOf, readText } from "@nerviz/basics";
import { matchesGlobs } from "@nerviz/core";
import type { Engine } from "@nerviz/core/engine";
import { explain, projectFiles, type Question } from "@nerviz/runtime";
import { homeOf, isInstructionFile, sentencesIn } from "./sentences.js";
import { type Wish, wishIn } from "./shapes.js";

export interface Unenforced {
  readonly file: string;
  readonly line: number;
  readonly text: string;
  /** A piece of config that would hold it. */
  readonly proposal?: { readonly modes: Readonly<Record<string, Fields>> };
}

/** What a sentence says in words, by the rule that holds it. */
const SAID_IN_WORDS: Readonly<Record<string, RegExp>> = {
  "force-push": /force[- ]push|push (--force|-f)\b/i,
  "skip-git-hooks": /--no-verify/,
  "secret-commit": /commit\b[^.;]*(secrets|credentials|\.env|API keys)/i,
};

/** The written rules that a hook could hold, and that the engine's do not. Without an engine, all of them. */
export async function unenforcedIn(root: string, engine?: Engine): Promise<Unenforced[]> {
  const files = await projectFiles(root);
  const sampleOf = (glob: string): string | undefined =>
    attempt(() => files.find((file) => matchesGlobs(file, [glob])));
  const [found, seen]: [Unenforced[], Set<string>] = [[], new Set()];
  for (const file of files
    .filter(isInstructionFile)
    .sort((a, b) => a.split("/").length - b.split("/").length)) {
    for (const sentence of sentencesIn(file, readText(join(root, file)) ?? "")) {
      const wish = wishIn(sentence, homeOf(file), (glob) => sampleOf(glob) !== undefined);
      // One file is often a copy of another, or a link to it.
      const key = JSON.stringify(wish?.kind === "other" ? sentence.text : wish);
      if (!wish || seen.has(key) || (engine && (await isHeld(wish, sentence.text, sampleOf, engine))))
        continue;
      seen.add(key);
      const modes = modesFor(wish, sentence.text.replace(/\*\*/g, ""));
      found.push({ file, line: sentence.line, text: sentence.text, proposal: modes && { modes } });
    }
  }
  return found;
}

function modesFor(wish: Wish, reason: string): Record<string, Fields> | undefined {
  const common = { ...("asks" in wish && wish.asks && { verdict: "ask" }), reason };
  switch (wish.kind) {
    case "ban":
      return { guard: { deny: [{ run: wish.commands, ...common }] } };
    case "protect":
      return {
        guard: { protect: [{ files: wish.paths, ...(wish.generated && { generated: true }), ...common }] },
      };
    case "branch":
      return { guard: { branches: wish.branches } };
    case "tests":
      return { tests: {} };
    case "before":
      return { require: { before: [{ command: wish.command, run: wish.run, ...common }] } };
    case "other":
      return undefined;
  }
}

async function isHeld(
  wish: Wish,
  text: string,
  sampleOf: (glob: string) => string | undefined,
  engine: Engine,
): Promise<boolean> {
  const { modes } = engine.plan;
  const optionsOf = (name: string): Fields => fieldsOf(modes.find((mode) => mode.name === name)?.options);
  const hasRule = (wanted: string): boolean =>
    modes.some(({ rules }) => rules?.some(({ id, verdict }) => id === wanted && verdict !== "off"));
  const refusesAll = async (calls: readonly Question["call"][]): Promise<boolean> => {
    const judged = await Promise.all(calls.map((call) => explain({ call, cwd: engine.root }, engine)));
    return judged.every(({ outcome }) =>
      outcome.results.some(({ verdicts }) => verdicts.some(({ rule, kind }) => rule || kind === "block")),
    );
  };
  switch (wish.kind) {
    case "ban":
      return refusesAll(wish.commands.map((command) => ({ command })));
    case "protect":
      return refusesAll(wish.paths.map((glob) => ({ write: sampleOf(glob) ?? glob })));
    case "branch":
      return wish.branches.every((name) => [optionsOf("guard").branches].flat().includes(name));
    case "tests":
      return hasRule("red-tests");
    case "before":
      return (
        JSON.stringify(optionsOf("require")).includes(JSON.stringify(wish.run)) ||
        (wish.command === "git commit" && hasRule("red-tests") && /test$/.test(wish.run.join(" ")))
      );
    case "other": {
      // A rule that names the same thing is taken to be about it.
      const config = JSON.stringify(modes.map(({ options }) => options)).replaceAll("\\", "");
      const [
        first = /changeset/i.test(text)
          ? ".changeset"
          : /conventional commit/i.test(text)
            ? "commitMessage"
            : "\0",
      ] = wish.about;
      return (
        config.includes(first) ||
        Object.entries(SAID_IN_WORDS).some(([id, words]) => words.test(text) && hasRule(id))
      );
    }
  }
}
