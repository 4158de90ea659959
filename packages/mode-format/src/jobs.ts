import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decodeText, digestOf, groupBy, isBinary, linkStatsOf, readText } from "@nerviz/basics";
import { indented, listOf } from "@nerviz/basics/wording";
import type { ProjectContext, RunResult } from "@nerviz/core";
import { shownLines } from "@nerviz/secrets";
import { type Formatting, Toolchains } from "@nerviz/toolchains";
import type { CommandRule, Moment } from "@nerviz/toolchains/commands";

/** Nobody writes more by hand. */
const MAX_BYTES = 4 * 1024 * 1024;
const MOST_LINES = 6;

export interface Job extends Formatting {
  readonly name: string;
  readonly root: string;
}

export interface Outcome {
  readonly status: RunResult["status"];
  readonly changed: readonly string[];
  /** The start of what the formatter said. */
  readonly complaint: string;
}

export function jobsFor(
  root: string,
  paths: readonly string[],
  rules: readonly CommandRule[] | undefined,
  moment: Moment,
): Job[] {
  const toolchains = new Toolchains(root);
  const files = paths.filter((path) => isSmallFile(join(root, path)) && !isInConflict(join(root, path)));
  if (rules) {
    return toolchains
      .expand(rules, moment, files)
      .map((command) => ({ ...command, root, name: `\`${command.rule.run.join(" ")}\`` }));
  }
  const found = files.flatMap((file) => {
    const formatter = toolchains.formatterOf(file);
    // Formatters read UTF-8 only, and some would garble anything else.
    return formatter && isUtf8Text(readFileSync(join(root, file))) ? [{ file, formatter }] : [];
  });
  return [...groupBy(found, ({ formatter }) => formatter.id).values()].flatMap((group) =>
    group
      .slice(0, 1)
      .flatMap(({ formatter: { name, commandsFor } }) =>
        commandsFor(group.map(({ file }) => file)).map((command) => ({ ...command, root, name })),
      ),
  );
}

export async function runJob(
  job: Job,
  run: ProjectContext["run"],
  timeoutSeconds?: number,
): Promise<Outcome> {
  const { argv, cwd, env, root, files } = job;
  const before = files.map((file) => fingerprintOf(join(root, file)));
  const isChanged = (file: string, index: number): boolean =>
    fingerprintOf(join(root, file)) !== before[index];
  const filtered = job.isFilter ? join(root, files[0] ?? "") : undefined;
  const input = filtered && readFileSync(filtered, "utf8");
  const { status, stdout, stderr } = await run(argv, { cwd, env, input, timeoutSeconds });
  // A save that came in the meantime outranks the formatter.
  if (filtered && status === "ok" && stdout && stdout !== input && !isChanged(files[0] ?? "", 0))
    writeFileSync(filtered, stdout);
  return {
    status,
    changed: files.filter(isChanged),
    complaint:
      status === "failed"
        ? indented(shownLines(stderr.trim() || stdout, "first", MOST_LINES).join("\n")).trimEnd()
        : "",
  };
}

/** Nothing for a run that went well. */
export function troubleWith(
  { name, argv, cwd, files }: Job,
  { status, complaint }: Outcome,
): string | undefined {
  const cause = existsSync(cwd)
    ? `${argv[0]} was not found. Install it`
    : `its folder, ${cwd}, does not exist. Make it`;
  return {
    ok: undefined,
    missing: `${name} could not be started: ${cause}, or set modes.format.commands.`,
    timeout: `${name} took too long and was ended. Raise modes.format.timeoutSeconds, or run it with \`on: "stop"\`.`,
    failed: `${name} failed on ${listOf(files)}${complaint ? `:\n${complaint}` : "."}`,
  }[status];
}

/** Not a link, which may lead out of the project. */
function isSmallFile(file: string): boolean {
  const stats = linkStatsOf(file);
  return stats?.isFile() === true && stats.size <= MAX_BYTES;
}

/** In Markdown and YAML the markers are valid text, which a formatter rewrites until git no longer knows them. */
function isInConflict(file: string): boolean {
  return /^(<{7}|>{7})( |\r?$)/m.test(readText(file) ?? "");
}

function isUtf8Text(bytes: Buffer): boolean {
  return isUtf8(bytes) && !isBinary(decodeText(bytes));
}

function fingerprintOf(file: string): string | undefined {
  return isSmallFile(file) ? digestOf(readFileSync(file, "latin1")) : undefined;
}
