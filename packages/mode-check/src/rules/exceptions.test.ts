import { scenario } from "@nerviz/testing";
import { expect, test } from "vitest";
import check from "../index.js";

const banning = (rule, play, files = {}) =>
  scenario(
    {
      modes: [check],
      options: { check: { commands: [], patterns: [{ id: "no-env", forbid: "process\\.env", ...rule }] } },
      files,
    },
    async (session, commands) => {
      await session.prompt("Go on");
      await play(session, commands);
    },
  );
const USE = "const a = process.env.A;\n";

test(
  '`where: "code"` skips comments and strings, but not the code inside a template',
  banning({ where: "code" }, async (session) => {
    await session
      .write("a.ts", '// process.env\n/* process.env\n*/ f("process.env", `process.env`);\n')
      .passes();
    await session.write("a.py", '# process.env\n"""\nprocess.env\n"""\n').passes();
    await session.write("b.ts", `f(\`$\{process.env.A}\`);\n`).blocks("[no-env]");
  }),
);

test(
  "`unless` excuses a match within three lines",
  banning({ unless: "@settings" }, async (session) => {
    await session.write("a.ts", `// @settings\n\n\n${USE}`).passes();
    await session.write("b.ts", `// @settings\n\n\n\n${USE}`).blocks();
  }),
);

test.for([
  ["ask", "asks"],
  ["warn", "warns"],
])("a rule's own verdict %s holds", ([verdict, answers]) =>
  banning({ verdict }, (session) => session.write("a.ts", USE)[answers]("no-env"))(),
);

test(
  "an exception is the user's to grant, and theirs holds for its own line and rule",
  banning(
    {},
    async (session, commands) => {
      await session.write("b.ts", `// nerviz-allow no-env: set by the host\n${USE}`).asks("no-env");
      await session.edit("a.ts", "const a", "const renamed").passes();
      await session.edit("a.ts", "env.A", "env.OTHER").asks("no-env");
      await session.edit("a.ts", "const b", `${USE}const b`).blocks();
      expect(await commands.find("check")).toMatchObject([{ path: "other.ts" }]);
    },
    {
      "a.ts": `// nerviz-allow no-env: set by the host\n${USE}const b = 1;\n`,
      "other.ts": `// nerviz-allow else: no\n${USE}`,
    },
  ),
);

test(
  "a violation that only moves to another file is old",
  banning(
    {},
    async (session) => {
      await session.write("a.ts", "").passes();
      await session.write("b.ts", USE).passes();
      await session.stop().passes();
      await session.shell("git add -A && git commit -m move").passes();
    },
    { "a.ts": USE },
  ),
);
