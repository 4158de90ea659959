import { readText } from "@nerviz/basics";
import type { Change, CommitFile, Location } from "@nerviz/core";
import type { Git } from "@nerviz/git";
import { languageOf } from "@nerviz/toolchains";
import { isSetting, signsInSettings } from "./in-settings.js";
import { holdsTests, type Reading, signsInTests } from "./in-tests.js";
import type { Edit, Sign } from "./sign.js";

/** Of the sources beside the tests. They only tell which features are gone. */
const MOST_SOURCES = 200;

const MOST_SEARCHES = 20;

/** `tree` is a commit to look for twins in. Left out, the files on disk. */
export async function readEdits(edits: readonly Edit[], git: Git, ...tree: string[]): Promise<Reading> {
  const { signs, excused } = signsInTests(edits);
  const kept: Sign[] = [];
  for (const [index, sign] of signs.entries()) {
    // A test that was copied elsewhere at an earlier time is not lost.
    const patterns = sign.lines?.slice(0, 50).flatMap((line) => ["-e", line.trim()]);
    const twins =
      patterns && index < MOST_SEARCHES
        ? await git.lines("grep", "-l", "-F", "--all-match", ...patterns, ...tree)
        : [];
    if (twins.some((file) => holdsTests(file) && !file.endsWith(sign.path))) excused.push(sign.test ?? "");
    else kept.push(sign);
  }
  return { signs: [...kept, ...signsInSettings(edits)], excused };
}

/** Nothing is read unless a test or a setting has changed. */
export async function editsOf(files: readonly (Change | CommitFile)[]): Promise<Edit[]> {
  const mayWeaken = ({ path }: Location): boolean => holdsTests(path) || isSetting(path);
  if (!files.some(mayWeaken)) return [];
  const sources = files.filter((file) => !mayWeaken(file) && languageOf(file.path)).slice(0, MOST_SOURCES);
  const edits: Edit[] = [];
  for (const file of [...files.filter(mayWeaken), ...sources]) {
    const now = "content" in file ? file.content() : readText(file.absolutePath);
    edits.push({
      path: file.path,
      before: await file.previous(),
      after: file.kind === "deleted" ? undefined : await now,
    });
  }
  return edits;
}
