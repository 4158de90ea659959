import { digestOf } from "@nerviz/basics";
import { splitFields } from "@nerviz/markdown/fields";
import type { RuleFile, Source } from "./rule-files.js";

/** Nothing for one that names no paths. Its own agent loads such a file at the start. */
export function readRuleFile(file: string, text: string, { key, host }: Source): RuleFile | undefined {
  const { fields, rest } = splitFields(text);
  const globs = [fields[key]]
    .flat()
    .flatMap((each) => (typeof each === "string" ? each.split(/,(?![^{]*\})/) : []))
    .map((glob) => glob.trim().replace(/^["']|["']$/g, ""))
    .filter(Boolean);
  const body = rest.replace(/^[\s\S]*?---\s+---/, "").trim();
  if (globs.length === 0 || fields.alwaysApply === true || body === "") return undefined;
  // As in .gitignore, a name with no folder matches at any depth, and a leading slash is the root.
  const paths = globs.map((glob) =>
    glob.includes("/") ? glob.replace(/^(!?)\//, "$1") : glob.replace(/^!?/, "$&**/"),
  );
  return { file, paths, host, digest: digestOf(body) };
}
