import { renameSync } from "node:fs";
import { join } from "node:path";
import { scenario } from "@nerviz/testing";
import { expect, test } from "vitest";
import lint from "./index.js";

const LINTER = `for (const file of process.argv.slice(2))
  require("fs").readFileSync(file, "utf8").split("\\n").forEach((text, index) => {
    if (!text.startsWith("bad")) return;
    console.log(file + ":" + (index + 1) + ":1: error: no " + text.split(" ")[0]);
    process.exitCode = 1;
  });`;
const linted = (play, run = [process.execPath, "lint.cjs", "{files}"]) =>
  scenario(
    {
      modes: [lint],
      options: { lint: { commands: [{ files: "src/**", run }] } },
      files: { "lint.cjs": LINTER, "src/a.js": "bad1\n" },
    },
    async (session, commands) => {
      await session.prompt("Go on");
      await play(session, commands);
    },
  );

test(
  "an old finding stays old when its file is renamed, and a copy of it is new",
  linted(async (session) => {
    await session.shell("mv src/a.js src/b.js", () =>
      renameSync(join(session.root, "src/a.js"), join(session.root, "src/b.js")),
    );
    await session.stop().passes();
    await session.prompt("Go on");
    await session.write("src/c.js", "bad1\n");
    await session.stop().blocks("src/c.js:1");
  }),
);

test(
  "a finding that the user has written is not the agent's",
  linted(async (session) => {
    session.put({ "src/mine.js": "bad2\n" });
    await session.write("src/b.js", "fine\n");
    await session.stop().passes();
  }),
);

test(
  "a commit is judged by what it would hold, and not by the disk",
  linted(async (session) => {
    await session.write("src/b.js", "bad2\n");
    session.git("add", "src/b.js");
    await session.write("src/b.js", "fine\n");
    await session.shell("git commit -m b").blocks("src/b.js:1");
    await session.shell("git commit -am b").passes();
  }),
);

test(
  "a new suppression is told to the user, once",
  linted(async (session) => {
    await session.write("src/b.js", "// eslint-disable-next-line\nfine\n");
    await session.stop().warns("src/b.js:1", "eslint-disable-next-line");
    await session.shell("git add -A && git commit -m b").passes();
  }),
);

test(
  "an exception counts only when a person grants it",
  linted(async (session) => {
    const excused = "// nerviz-allow lint: a vendor's code\nbad2\n";
    await session.write("src/b.js", excused).asks("Only the user");
    await session.shell("node generate.js", () => session.put({ "src/b.js": excused }));
    await session.stop().blocks("src/b.js:2");
  }),
);

test(
  "a linter that is not installed is told once, and holds nothing",
  linted(
    async (session, commands) => {
      await session.write("src/b.js", "bad2\n");
      await session.stop().warns("is not installed");
      await session.shell("git add -A && git commit -m b").passes();
      expect(await commands.doctor("lint")).toMatchObject([{ status: "warn" }]);
    },
    ["no-such-linter", "{files}"],
  ),
);

test(
  "the comments of a renamed file are old",
  linted(async (session) => {
    session.put({
      "src/old.js": "// eslint-disable-next-line\n// nerviz-allow lint: a vendor's code\nbad2\n",
    });
    await session.prompt("Rename it.");
    await session.shell("mv src/old.js src/new.js", () =>
      renameSync(join(session.root, "src/old.js"), join(session.root, "src/new.js")),
    );
    expect((await session.stop().passes()).warning).toBe("");
  }),
);

test(
  "a merge commit does not answer for the other side's findings",
  linted(async (session) => {
    session.git("switch", "-c", "theirs");
    session.put({ "src/theirs.js": "bad2\n" });
    session.git("add", "-A");
    session.git("commit", "-m", "Theirs");
    session.git("switch", "main");
    session.git("merge", "--no-ff", "--no-commit", "theirs");
    await session.shell("git commit --no-edit").passes();
    await session.write("src/mine.js", "bad3\n");
    expect(
      (await session.shell("git add -A && git commit --no-edit").blocks("mine.js")).reason,
    ).not.toContain("theirs.js");
  }),
);
