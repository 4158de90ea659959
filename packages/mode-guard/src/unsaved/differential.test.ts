// Generated commands are judged, and then run for real in a scratch repository. None names a path outside it.
import { execFileSync, spawnSync } from "node:child_process";
import { scenario } from "@nerviz/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import guard from "../index.js";

const FILES = ["a.txt", "src/b.txt", "src/c.txt"];
const NEW_FILES = ["n.txt", "src/n.txt", "notes/n.txt"];
const file = fc.constantFrom(...FILES, ...NEW_FILES);
const path = fc.oneof(file, fc.constantFrom("src", "notes"));
const filled = (argument, ...templates) =>
  fc.tuple(fc.constantFrom(...templates), argument).map(([text, value]) => text.replace("%", value));

const step = fc.oneof(
  filled(
    path,
    "rm -rf %",
    "git checkout -- %",
    "git checkout HEAD %",
    "git restore %",
    "git restore -SW %",
    "git rm -rf %",
    "git rm -r %",
  ),
  filled(path, "git clean -f %", "find % -name 'n.*' -delete", "find % -type f -delete", "git add %"),
  filled(file, "echo x > %", "echo x >> %", "cp a.txt %", "mv a.txt %", "sed -i s/x/y/ %", "truncate -s 0 %"),
  fc.constantFrom(
    "git reset --hard",
    "git clean -f",
    "git clean -fd",
    "git checkout -f",
    "git stash",
    "git stash -u",
    "git stash drop",
  ),
);
const work = fc.record({
  written: fc.subarray([...FILES, ...NEW_FILES], { minLength: 1 }),
  before: fc.constantFrom("", "add -A", "add src", "stash"),
  command: fc.array(step, { minLength: 1, maxLength: 2 }).map((steps) => steps.join("; ")),
});

/** In the working tree, the index, a commit or a stash. */
function marksIn(root) {
  const script =
    "grep -rh mark- --exclude-dir=.git --exclude-dir=.nerviz .; git grep --cached -h mark-; git log -p -m --all $(git stash list --format=%H)";
  return new Set(
    spawnSync("bash", ["-c", script], { cwd: root, encoding: "utf8" }).stdout.match(/mark-\d+/g),
  );
}

test("guard asks whenever content is in fact lost, and seldom otherwise", async () => {
  const tally = { lost: 0, kept: 0, askedInVain: 0 };
  const property = fc.asyncProperty(work, ({ written, before, command }) =>
    scenario(
      { modes: [guard], files: Object.fromEntries(FILES.map((name) => [name, `${name}\n`])) },
      async (session) => {
        session.put(Object.fromEntries(written.map((name, index) => [name, `mark-${index}\n`])));
        if (before) session.git(...before.split(" "));
        const { verdict } = await session.shell(command);
        execFileSync("bash", ["-c", `${command}; true`], { cwd: session.root, stdio: "ignore" });
        const isLost = marksIn(session.root).size < written.length;
        tally[isLost ? "lost" : "kept"]++;
        if (isLost) expect(verdict).toBe("ask");
        else if (verdict !== "pass") tally.askedInVain++;
      },
    )(),
  );
  await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 60), endOnFailure: true });
  expect(tally.lost).toBeGreaterThan(10);
  expect(tally.askedInVain / tally.kept).toBeLessThan(0.25);
}, 900_000);
