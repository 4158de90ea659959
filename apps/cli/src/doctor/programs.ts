// Node and git.
import type { Health } from "@nerviz/core";
import { health } from "@nerviz/core";
import { defaultSetup, type HostSetup } from "@nerviz/hosts/setup";
import spawn from "cross-spawn";

const NODE_FLOOR = 20;
const TIMEOUT_MS = 20_000;

export function checkNode(): Health[] {
  const text = `Node ${process.versions.node}`;
  return [
    Number.parseInt(process.versions.node, 10) >= NODE_FLOOR
      ? health.pass(text)
      : health.fail(`${text} is too old.`, `Install Node ${NODE_FLOOR} or later.`),
  ];
}

export function checkGit(root: string, setups: readonly HostSetup[]): Health[] {
  const generated = [defaultSetup.launcher, ...setups.map(({ settings }) => settings)];
  const loss = "so what a script changes is not seen at the end of a turn.";
  const version = outputOf(root, "git", "--version")?.trim();
  if (version === undefined) return [health.warn(`git is not installed, ${loss}`, "Install git.")];
  if (outputOf(root, "git", "rev-parse", "--git-dir") === undefined)
    return [health.warn(`git has no repository here, ${loss}`, "Run `git init`.")];
  const ignored =
    outputOf(root, "git", "check-ignore", ...generated)
      ?.trim()
      .split(/\r?\n/) ?? [];
  return [
    health.pass(version),
    ...ignored.map((file) =>
      health.warn(
        `git ignores ${file}, so other clones are not guarded.`,
        "Take it out of .gitignore, and commit it.",
      ),
    ),
  ];
}

/** Nothing when the program is missing or fails. */
export function outputOf(cwd: string, program: string, ...args: readonly string[]): string | undefined {
  const { status, stdout } = spawn.sync(program, args, {
    cwd,
    encoding: "utf8",
    timeout: TIMEOUT_MS,
    stdio: ["ignore", "pipe", "ignore"],
  });
  return status === 0 ? stdout : undefined;
}
