import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { filesToCommit, Git, type GitStep, type Run } from "./index.js";

const run: Run = async ([program = "", ...args], { cwd }) => {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: "utf8" });
  return { status: status === 0 ? "ok" : "failed", stdout, stderr };
};

/** Each line is a subcommand with long options and operands. */
test.each([
  [["commit"]],
  [["commit --all"]],
  [["commit edited"]],
  [["commit --include edited"]],
  [["add .", "commit"]],
  [["add --update", "commit"]],
  [["add --force ignored", "commit"]],
  [["restore --staged staged", "add new", "commit"]],
  [["reset main", "add edited", "commit"]],
  [["add edited", "reset main staged", "commit"]],
])("%j holds what git really commits", async (lines) => {
  const cwd = realpathSync.native(mkdtempSync(join(tmpdir(), "nerviz-git-")));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  const git = (line: string): string =>
    execFileSync("git", `-c user.name=a -c user.email=a@b ${line}`.split(" "), { cwd, encoding: "utf8" });
  const write = (text: string, ...names: string[]): void => {
    for (const name of names) writeFileSync(join(cwd, name), text);
  };
  write("ignored", ".gitignore", "staged", "edited");
  for (const line of ["init -b main", "add .", "commit -m first"]) git(line);
  write("changed", "staged", "edited", "new");
  git("add staged");

  const steps = lines.map((line): GitStep => {
    const [command = "", ...words] = line.split(" ");
    const flags = words.filter((word) => word.startsWith("--"));
    const options = Object.fromEntries(flags.map((flag) => [flag.slice(2), []]));
    return { command, cwd, options, operands: words.filter((word) => !flags.includes(word)), paths: [] };
  });
  const files = await filesToCommit(new Git(run, cwd), steps, [join(cwd, "ignored").replaceAll("\\", "/")]);

  write("written by the command line", "ignored");
  for (const line of lines) git(line.startsWith("commit") ? `${line} -m second` : line);
  const committed = git("show --name-only --format=").trim().split("\n");
  expect(files.map(({ absolutePath }) => basename(absolutePath)).sort()).toEqual(committed);
});
