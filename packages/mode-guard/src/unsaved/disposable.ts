// What people expect to be made again, by its name.
import { existsSync } from "node:fs";
import { posix } from "node:path";
import { among, foldersUpFrom } from "@nerviz/basics";

const ALWAYS_REBUILT = [
  "node_modules __pycache__ .git .nerviz .cache .venv .tox .nox .turbo .next .nuxt .svelte-kit .astro .angular .expo .vite",
  ".parcel-cache .pytest_cache .mypy_cache .ruff_cache .gradle .terraform .wrangler .nyc_output .npm .pnpm-store .yarn-cache",
  "Caches DerivedData .Trash site-packages",
].join(" ");
/** A project may also keep sources under these, so a file there that git tracks still counts. */
const OUTPUT = [
  "dist obj htmlcov tmp temp .tmp venv Pods generated .output .vercel",
  "test-results playwright-report storybook-static .m2 _build",
].join(" ");
/** These are also common names for a folder of sources, as in `src/cache`. */
const OUTPUT_OR_SOURCES = "build out target coverage cache caches logs registry";
const MODULE_MARKS =
  ".git package.json pyproject.toml setup.py Cargo.toml pom.xml build.gradle build.gradle.kts CMakeLists.txt";
const THROWAWAY =
  /\.(log|te?mp|py[co]|o|class|tsbuildinfo|orig|rej|sw[op]|pid|lock|cache)$|^(\.DS_Store|Thumbs\.db|\.coverage|\.eslintcache|nohup\.out|package-lock\.json|pnpm-lock\.yaml)$|~$/;
/** Most of what git ignores is output. This is what people ignore because it is theirs alone. */
const PERSONAL =
  /\.(db|sqlite3?|duckdb|sql|dump|md|txt|pdf|docx?|xlsx?|pptx?|od[tsp]|csv|ipynb|psd)$|\.local(\.|$)|(^|\/)(data|pgdata|uploads|backups?|notes)\//i;

export function isAlwaysRebuilt(name: string): boolean {
  return among(ALWAYS_REBUILT, name) || name.endsWith(".egg-info");
}

/** Where a file stands with git, if git does not track it. */
export type Standing = "ignored" | "untracked" | "in no repository";

export function isOutput(folder: string, standing: Standing): boolean {
  const { dir, base: name } = posix.parse(folder);
  if (!among(OUTPUT_OR_SOURCES, name)) return isAlwaysRebuilt(name) || among(OUTPUT, name);
  return standing !== "untracked" || MODULE_MARKS.split(" ").some((mark) => existsSync(`${dir}/${mark}`));
}

/** Whether a folder below `base` is output, or lies in some. */
export function liesInOutput(folder: string, base: string, standing: Standing): boolean {
  return foldersUpFrom(folder).some((each) => each.length > base.length && isOutput(each, standing));
}

/** `base` is the file's repository, the project or the home folder. A file of secrets is never taken for output. */
export function isDisposable(file: string, base: string, standing: Standing, isSecret: boolean): boolean {
  return (
    THROWAWAY.test(posix.basename(file)) ||
    liesInOutput(posix.dirname(file), base, standing) ||
    (standing === "ignored" && !isSecret && !PERSONAL.test(posix.relative(base, file)))
  );
}
