import { matchesGlobs } from "@nerviz/core";
import { proseOf } from "@nerviz/markdown";
import type { Checked } from "../check.js";
import { type Fault, warning } from "../fault.js";
import type { Member } from "./members.js";

/** A longer one is left unjudged: it is slow to read, and at some length cannot be compiled. */
const MAX_GLOB = 4096;

/** `files` are all of the project's. */
export function checkRulePaths({ data, homeKind, path, inner }: Checked, files: readonly string[]): Fault[] {
  const paths = data?.get("paths");
  const texts = (paths?.oneOrMany() ?? []).map(({ text = "" }) => text);
  if (texts.some((text) => text.length > MAX_GLOB)) return [];
  const globs = texts
    .flatMap((text) => text.split(/,(?![^{]*\})/))
    .map((glob) => glob.trim())
    .filter(Boolean);
  if (!paths || globs.length === 0) return [];
  const base = homeKind === "claude" ? path.slice(0, -`.claude/${inner}`.length) : "";
  // They are read as .gitignore is: one with no slash matches at any depth.
  const anchored = globs.map((glob) => (/\/.|^!/.test(glob) ? glob.replace(/^\//, "") : `**/${glob}`));
  if (files.some((file) => file.startsWith(base) && matchesGlobs(file.slice(base.length), anchored)))
    return [];
  return [
    warning(
      "unmatched-paths",
      paths.line,
      "`paths` matches no file, so this rule never loads.",
      "Correct the globs, or remove the rule.",
    ),
  ];
}

export function checkRuleIsLeaf({ text }: Checked, members: readonly Member[]): Fault[] {
  const unnamed = new Set(members.map(({ names }) => names[0]));
  return proseOf(text).flatMap(({ number, text: line }) =>
    Array.from(
      line.matchAll(/(?<![\w./-])([`/@]*)(\w+(?:[:-]\w+)*)(?![\w/-]|\.\w)(?=( (?:skill|(?:sub)?agent)\b)?)/g),
    )
      // A name such as `review` is also a word, so it counts only where it is marked as a name.
      .filter(([, mark, name = "", noun]) => (mark || noun || /[:-]/.test(name)) && unnamed.delete(name))
      .map(([, , name]) =>
        warning(
          "rule-not-leaf",
          number,
          `This rule names \`${name}\`, but it loads for every agent.`,
          "Say here only what holds, and let the skill or agent point to the rule.",
        ),
      ),
  );
}
