import { existsSync } from "node:fs";
import { join } from "node:path";
import { scenario } from "@nerviz/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { capturesOf, filled } from "./captures.js";
import mode from "./index.js";

const requiring = (options, play, files = {}) =>
  scenario({ modes: [mode], options: { require: options }, files }, async (session, commands) => {
    await session.prompt("Go on");
    await play(session, commands);
  });
const changeset = { id: "changeset", when: "src/**", also: ".changeset/*.md" };

describe("together", () => {
  test(
    "reminds once at the stop, and passes with the companion",
    requiring({ together: [changeset] }, async (session) => {
      await session.write("src/a.ts");
      await session.stop().blocks("src/a.ts changed", ".changeset/*.md", "[changeset]");
      await session.write(".changeset/a.md");
      await session.stop().passes();
    }),
  );

  test(
    "a capture asks for the file's own companion",
    requiring({ together: [{ when: "src/{name}.ts", also: "test/{name}.test.ts" }] }, async (session) => {
      for (const path of ["src/a.ts", "src/[b].ts", "test/a.test.ts", "test/b.test.ts"])
        await session.write(path);
      expect((await session.stop().blocks("src/[b].ts")).reason).not.toContain("src/a.ts");
    }),
  );

  test(
    "a companion counts from an earlier commit of the branch, but not from the trunk",
    requiring(
      { together: [{ ...changeset, on: ["commit", "push"] }] },
      async (session) => {
        session.git("switch", "-c", "topic");
        await session.write("src/a.ts");
        await session.stop().passes();
        await session.shell("git add -A && git commit -m a").blocks("[changeset]");
        session.git("add", "-A");
        session.git("commit", "-m", "a");
        await session.shell("git push").blocks("[changeset]");
        await session.shell("git push --dry-run").passes();
        await session.write(".changeset/a.md");
        await session.shell("git push").blocks();
        await session.shell("git add -A && git commit -m b && git push").passes();
      },
      { ".changeset/old.md": "" },
    ),
  );

  test(
    "with `added`, an edit asks for nothing",
    requiring(
      { together: [{ ...changeset, added: true }] },
      async (session) => {
        await session.write("src/a.ts", "changed");
        await session.stop().passes();
        await session.write("src/b.ts");
        await session.stop().blocks("src/b.ts");
      },
      { "src/a.ts": "" },
    ),
  );

  test("whatever a name holds, its companion is found by it", () =>
    fc.assert(
      fc.property(fc.stringMatching(/^[\w é[\](){}$+.-]{1,12}$/), (name) => {
        const captures = capturesOf(`src/${name}.ts`, ["src/{name}.ts"]);
        expect(captures).toEqual({ name });
        expect(capturesOf(`test/${name}.ts`, filled(["test/{name}.ts"], captures))).toEqual({});
      }),
    ));

  test("a name that nothing captures is an error", () =>
    expect(requiring({ together: [{ when: "src/**", also: "{name}.md" }] }, () => {})()).rejects.toThrow(
      "must capture it",
    ));
});

describe("before", () => {
  const CHECK = `require("fs").writeFileSync("ran", ""); if (!require("fs").existsSync("fine")) { console.log("2 faults"); process.exit(1); }`;

  test(
    "runs its check for the command itself, and never for a mention",
    requiring(
      { before: [{ command: ["git push", "gh pr create"], run: [process.execPath, "check.cjs"] }] },
      async (session) => {
        await session.shell('echo "git push"; gh pr create --help').passes();
        expect(existsSync(join(session.root, "ran"))).toBe(false);
        await session.shell("git -C . push origin").blocks("2 faults");
        await session.shell("npm run fix && gh pr create --fill").blocks("run that part alone first");
        session.put({ fine: "" });
        await session.shell("git push").passes();
      },
      { "check.cjs": CHECK },
    ),
  );

  test(
    "a check that cannot start is no pass",
    requiring({ before: [{ command: "git push", run: ["no-such-check"] }] }, (session) =>
      session.shell("git push").asks("could not be started"),
    ),
  );
});

test(
  "a commit message is read in each way that it is given",
  requiring({ commitMessage: { pattern: "^(feat|fix): " } }, async (session) => {
    session.put({ "message.txt": "Oops\r\n" });
    for (const flags of ["-m Oops", "-F message.txt", `-m "$(cat <<'EOF'\nOops\n\nfix: no\nEOF\n)"`])
      await session.shell(`git commit ${flags}`).blocks("`Oops` does not match");
    for (const flags of ['-m "fix: it" -m Why', "--amend --no-edit", '-m "$MESSAGE"', "--fixup HEAD"])
      await session.shell(`git commit ${flags}`).passes();
  }),
);

test(
  "a push is judged with no trunk to compare with, and after a push of another repository",
  requiring(
    {
      together: [{ ...changeset, on: "push" }],
      before: [{ id: "checked", command: "git push", run: ["node", "-e", "process.exit(1)"] }],
    },
    async (session) => {
      await session
        .shell("git -C ../other push && git push -u origin main")
        .blocks("[changeset]", "[checked]");
    },
    { "src/a.ts": "a" },
  ),
);
