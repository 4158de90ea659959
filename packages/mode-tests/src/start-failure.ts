import { existsSync } from "node:fs";
import { join } from "node:path";
import { foldersUpFrom, namesIn, parseFields, readText } from "@nerviz/basics";
import { dependenciesOf } from "@nerviz/basics/manifest";
import type { RunResult } from "@nerviz/core";
import type { Job } from "./jobs.js";

/** How shells, package managers, Python and the JVM's wrappers say that the runner itself is absent. */
const NO_RUNNER = [
  /^\S*sh: (line )?(\d+: )?[\w.-]+: (command )?not found/m,
  /^'[\w.-]+' is not recognized as an internal.*/m,
  /^.+: No module named pytest/m,
  /^.*JAVA_HOME (is not|environment variable is not).*/m,
  /This project's package\.json defines "packageManager".*/,
  /Network access disabled by the environment.*/,
  /Couldn't find the node_modules state file.*|The project in .* doesn't seem to have been installed/,
];
/** More than this, and tests have run. */
const MAX_START_FAILURE = 1500;
const NO_PACKAGE = /Cannot find (?:package|module) ['"]((?:@[\w.-]+\/)?\w[\w.-]*)/;

/** Nothing if the tests did start. */
export function whyNotStarted(
  { argv, cwd, root, suite }: Job,
  { status, stdout, stderr }: RunResult,
): string | undefined {
  if (status === "missing") return existsSync(cwd) ? `${argv[0]} was not found` : `${cwd} does not exist`;
  if (!suite || status !== "failed") return undefined;
  const output = `${stderr}\n${stdout}`;
  const said =
    output.length < MAX_START_FAILURE
      ? NO_RUNNER.map((each) => each.exec(output)?.[0]).find(Boolean)
      : undefined;
  const name = NO_PACKAGE.exec(output)?.[1];
  if (said || name === undefined) return said?.trim();
  const folders = foldersUpFrom(cwd).filter((folder) => folder.length >= root.length);
  const isListed = folders.some(
    (folder) => name in dependenciesOf(parseFields(readText(join(folder, "package.json")))),
  );
  const hasInstall = folders.some((folder) =>
    namesIn(join(folder, "node_modules")).some((each) => !each.startsWith(".")),
  );
  return isListed && !hasInstall ? `the packages of ${root} are not installed` : undefined;
}
