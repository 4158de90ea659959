import { renameSync } from "node:fs";
import { introduced } from "@nerviz/core";
import { scenario } from "@nerviz/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import check from "../index.js";

const LEGACY = 'import express from "express";\nconst port = process.env.PORT ?? 1;\n';
const rules = {
  boundaries: [
    { in: "src/domain/**", forbid: "src/infra/**", forbidPackages: "express", reason: "Keep it pure." },
  ],
  patterns: [{ in: "src/**", forbid: "process\\.env", reason: "Use env.ts." }],
};
const project = (play, files = {}, options = {}) =>
  scenario(
    {
      modes: [check],
      options: { check: { ...rules, commands: [], ...options } },
      files: { "src/domain/old.ts": LEGACY, "src/infra/db.ts": "", ...files },
    },
    async (session, commands) => {
      await session.prompt("Go on.").passes();
      await play(session, commands);
    },
  );

test(
  "a refusal gives the place, the import, the reason and the way forward",
  project(async (session) => {
    const { reason } = await session.write(
      "src/domain/a.ts",
      '\r\nimport {\r\n  db,\r\n} from "../infra/db.js";',
    );
    expect(reason.replace(/\w{8}$/, "<code>")).toMatchInlineSnapshot(`
      "This would break a rule of the project, so nothing was written.
      src/domain/a.ts:2: imports ../infra/db.js (src/infra/db.ts), but src/domain/** may not import src/infra/**. [boundary-src-domain-eae7]
        Keep it pure.
      Move the code, not the rule: put it where this import is allowed, or depend on an interface instead. If the rule is wrong, tell the user.
      The user can let this one call through: npx nerviz allow <code>"
    `);
  }),
);

test(
  "old violations may stay, move and be reformatted, but not grow",
  project(async (session) => {
    const path = "src/domain/old.ts";
    await session
      .write(path, "const port =\r\n  process.env.PORT ?? 2;\r\nimport app, { Router } from 'express';\r\n")
      .passes();
    await session.edit(path, "PORT", "HOST").blocks("old.ts:2", "Use env.ts.");
    await session.edit(path, "const port", 'require("express"); const port').blocks("old.ts:1");
    await session.edit(path, "'express'", "'../infra/db'").blocks("old.ts:3");
    await session.stop().passes();
  }),
);

test(
  "a shell write is refused before it where its content is known, and else after it and at the stop",
  project(async (session) => {
    await session.shell(`echo 'import "express"' > src/domain/a.ts`).blocks("nothing was written");
    const sed = (text) =>
      session.shell("sed -i s/a/b/ src/domain/old.ts", () => session.put({ "src/domain/old.ts": text }));
    await sed(`// b\n${LEGACY}`).passes();
    await sed(`${LEGACY}process.env.B;`).blocks("old.ts:3");
    await session.stop().blocks("old.ts:3");
    await session.edit("src/domain/old.ts", "process.env.B;", "").passes();
    await session.stop().passes();
  }),
);

test(
  "a script's violation holds its agent's stop, and the user's holds nobody",
  project(async (session) => {
    const agent = session.agent("developer");
    await agent.start();
    await agent.shell("node gen.js", () => session.put({ "src/domain/gen.ts": LEGACY })).passes();
    await agent.stop().blocks("gen.ts:1", "gen.ts:2");
    await agent.write("src/domain/gen.ts", "// mended").passes();
    await agent.stop().passes();
    await session.write("src/domain/b.ts", "").passes();
    session.put({ "src/domain/b.ts": LEGACY, "src/domain/mine.ts": LEGACY });
    await session.stop().passes();
  }),
);

test(
  "an import of a file that is yet to be written is judged again once it is there",
  project(
    async (session) => {
      await session.write("src/domain/a.ts", 'import "../infra/mail";').passes();
      await session.write("src/infra/mail.ts", "").passes();
      await session.stop().blocks("src/domain/a.ts:1", "src/infra/mail.ts");
    },
    {},
    { boundaries: [{ in: "src/domain", forbid: ["src/infra", "!**/index.ts"] }] },
  ),
);

test(
  "an old import may follow a file that has moved, but not be swapped for another",
  project(
    async (session) => {
      await session.edit("src/domain/a.ts", "db", "store").blocks();
      await session.shell("mv src/infra/db.ts src/infra/store.ts", () =>
        session.git("mv", "src/infra/db.ts", "src/infra/store.ts"),
      );
      await session.edit("src/domain/a.ts", "db", "store").passes();
      await session.stop().passes();
    },
    { "src/domain/a.ts": 'import "../infra/db";' },
  ),
);

test(
  "a renamed file keeps its old violations, but one that moves under a rule gains new ones",
  project(
    async (session) => {
      const rename = (from, to) => () => renameSync(`${session.root}/${from}`, `${session.root}/${to}`);
      await session
        .shell("git mv src/domain/old.ts src/domain/b.ts", rename("src/domain/old.ts", "src/domain/b.ts"))
        .passes();
      await session
        .shell("mv src/domain/b.ts src/domain/c.ts", rename("src/domain/b.ts", "src/domain/c.ts"))
        .passes();
      await session.stop().passes();
      await session.shell("cp src/domain/c.ts src/domain/copy.ts").blocks("copy.ts:1");
      await session.shell("mv src/infra/web.ts src/domain/").blocks("src/domain/web.ts:1");
    },
    { "src/infra/web.ts": 'import "express";' },
  ),
);

test(
  "a linked worktree is judged by its own files",
  project(async (session) => {
    session.git("worktree", "add", "trees/b");
    session.put({ "trees/b/tsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } } });
    await session.write("src/domain/a.ts", 'import "@/infra/db";').passes();
    await session.write("trees/b/src/domain/a.ts", 'import "@/infra/db";').blocks("(src/infra/db.ts)");
  }),
);

test(
  "the user is told once of what may let a violation through",
  project(
    async (session) => {
      await session
        .write("src/domain/a.ts", 'import "@/infra/db";')
        .warns("tsconfig.json: extends ./gone.json");
      await session.write("src/domain/b.ts", 'import "@/infra/db";').passes();
      await session.write("src/domain/huge.ts", "x\n".repeat(3e6)).warns("huge.ts: is over 5 MB");
      await session.write("src/logo.png", "\0process.env").passes();
    },
    { "tsconfig.json": { extends: "./gone.json" } },
  ),
);

test(
  "an expression that never ends is stopped",
  project(
    (session) => session.write("a.txt", `${"a".repeat(50)}!`).asks("timeoutSeconds"),
    {},
    { patterns: [{ forbid: "(a+)+$" }], timeoutSeconds: 0.5 },
  ),
);

test(
  "`nerviz check` lists old violations too, by path and since a ref",
  project(
    async (session, commands) => {
      const places = async (given) =>
        (await commands.find("check", given)).map(
          ({ path, line, rule }) => `${path}:${line} ${rule.split("-")[0]}`,
        );
      session.put({
        "src/é b.ts": Buffer.from("\ufeff\r\nprocess.env.A + process.env.B", "utf16le"),
        "src/ignored.ts": LEGACY,
      });
      expect(await places()).toEqual([
        "src/domain/old.ts:1 boundary",
        "src/domain/old.ts:2 pattern",
        "src/é b.ts:2 pattern",
      ]);
      expect(await places({ operands: ["infra"], cwd: "src" })).toEqual([]);
      expect(await places({ flags: { since: "HEAD" } })).toEqual(["src/é b.ts:2 pattern"]);
    },
    { ".gitignore": "ignored.ts" },
  ),
);

test(
  "the doctor names a rule that binds nothing, and a compiler that is missing",
  project(
    async (_, commands) => {
      expect(
        (await commands.doctor("check")).map(({ status, text }) => `${status}: ${text}`),
      ).toMatchInlineSnapshot(`
        [
          "warn: No TypeScript, JavaScript, Java, Python or Go file is under the boundaries on src/domian/**.",
          "warn: \`no-such-compiler\` is not installed, so changes are not compiled.",
          "pass: Changes are compiled with \`node\`.",
        ]
      `);
    },
    {},
    {
      boundaries: [{ in: "src/domian/**", forbid: "x" }],
      commands: [{ run: ["no-such-compiler"] }, { run: ["node"] }],
    },
  ),
);

test("each earlier item excuses exactly one, in any order", () => {
  const items = fc.array(fc.constantFrom("a", "b", "c"));
  fc.assert(
    fc.property(items, items, (earlier, more) => {
      const found = introduced(earlier, [...more, ...earlier].reverse(), [(item) => item]);
      expect(found.sort()).toEqual(more.toSorted());
    }),
  );
});
