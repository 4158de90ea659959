import { execFileSync, spawnSync } from "node:child_process";
import { lstatSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { blobOf, idOfBlob } from "./blobs.js";
import { filesIn, Git } from "./index.js";

const run = async ([program, ...args], { cwd }) => {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: "utf8" });
  return { status: status === 0 ? "ok" : "failed", stdout, stderr };
};

function repository(names, hash = "sha1") {
  const cwd = mkdtempSync(join(tmpdir(), "nerviz-git-"));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  const git = (line) =>
    execFileSync("git", `-c user.name=a -c user.email=a@b ${line}`.split(" "), { cwd, encoding: "utf8" });
  for (const name of names) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), name);
  }
  for (const line of [`init -b main --object-format=${hash}`, "add .", "commit -m first"]) git(line);
  return { cwd, git };
}

test("the files are those on disk but for installed packages, also in a sparse checkout", async () => {
  const { cwd, git } = repository(["in/é a", "in/deleted", "in/skipped", "out/a"]);
  git("sparse-checkout set in");
  git("update-index --skip-worktree in/skipped");
  rmSync(join(cwd, "in/deleted"));
  mkdirSync(join(cwd, "in/node_modules"));
  for (const name of ["new", "in/node_modules/a.js"]) writeFileSync(join(cwd, name), "");
  expect((await filesIn(new Git(run, cwd))).sort()).toEqual(["in/skipped", "in/é a", "new"]);
});

test.each(["sha1", "sha256"])("a file's id is git's own, under %s", (hash) => {
  const { cwd, git } = repository(["é"], hash);
  const file = join(cwd, "é");
  const id = idOfBlob(blobOf(file, lstatSync(file)), git("rev-parse HEAD").trim());
  expect(id).toBe(git("rev-parse HEAD:é").trim());
});
