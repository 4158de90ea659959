import type { Language } from "./types.js";

const SOURCES: Readonly<Record<Language, RegExp>> = {
  javascript: /\.([cm]?[jt]s|[jt]sx|vue|svelte|astro)$/i,
  java: /\.(java|kts?|groovy|scala)$/i,
  rust: /\.rs$/i,
  go: /\.go$/i,
  python: /\.pyi?$/i,
};

/** By the name alone. Nothing for a file that is no source code. */
export function languageOf(path: string): Language | undefined {
  return (Object.keys(SOURCES) as Language[]).find((language) => SOURCES[language].test(path));
}

const TEST_FILE =
  /(^|\/)(_*tests?_*|spec|e2e)\/|[._-](test|spec)s?\.\w+$|(^|\/)(test[_-][^/]*|tests?)\.\w+$|(Tests?|IT)\.(java|kt|groovy|scala)$/;

/** By the name alone. What lies in a folder of tests counts too. */
export function isTestFile(path: string): boolean {
  return TEST_FILE.test(path);
}
