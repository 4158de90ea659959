// What people expect to be made again, by its name alone.
import { among } from "@nerviz/basics";

const ALWAYS_REBUILT = [
  "node_modules __pycache__ .git .nerviz .cache .venv .tox .nox .turbo .next .nuxt .svelte-kit .astro .angular .expo .vite",
  ".parcel-cache .pytest_cache .mypy_cache .ruff_cache .gradle .terraform .wrangler .nyc_output .npm .pnpm-store .yarn-cache",
  "Caches DerivedData .Trash site-packages",
].join(" ");
/** A project may also keep sources under these, so a file there that git tracks still counts. */
const OUTPUT = [
  "dist build out target obj coverage htmlcov cache caches tmp temp .tmp logs venv Pods generated .output .vercel",
  "test-results playwright-report storybook-static .m2 registry _build",
].join(" ");
const THROWAWAY =
  /\.(log|te?mp|py[co]|o|class|tsbuildinfo|orig|rej|sw[op]|pid|lock|cache)$|^(\.DS_Store|Thumbs\.db|\.coverage|\.eslintcache|nohup\.out|package-lock\.json|pnpm-lock\.yaml)$|~$/;
/** Most of what git ignores is output. This is what people ignore because it is theirs alone. */
const PERSONAL =
  /\.(db|sqlite3?|duckdb|sql|dump|md|txt|pdf|docx?|xlsx?|pptx?|od[tsp]|csv|ipynb|psd)$|\.local(\.|$)|(^|\/)(data|pgdata|uploads|backups?|notes)\//i;

export function isAlwaysRebuilt(name: string): boolean {
  return among(ALWAYS_REBUILT, name) || name.endsWith(".egg-info");
}

export function isOutput(name: string): boolean {
  return isAlwaysRebuilt(name) || among(OUTPUT, name);
}

/** For a file that git does not track. `path` starts at its repository, the project or the home folder. */
export function isDisposable(path: string, isIgnored: boolean): boolean {
  const names = path.split("/");
  return THROWAWAY.test(names.pop() ?? "") || names.some(isOutput) || (isIgnored && !PERSONAL.test(path));
}
