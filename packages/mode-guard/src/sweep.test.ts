import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scenario } from "@nerviz/testing";
import { expect, test } from "vitest";
import guard from "./index.js";

const classes = {
  docs: { skills: "document", writeAllow: ["docs/UC-*/**", "**/*.md", "!docs/UC-0/**"] },
  coder: { agents: "developer", writeAllow: "src" },
};
const files = { "src/a.ts": "1\n", "old/a.md": "a", "docs/UC-1/a.txt": "a" };
const project = (options = {}) => ({ modes: [guard], classes, files, options: { guard: options } });

test(
  "a territory holds in the shell, for files and for folders",
  scenario(project(), async (session) => {
    await session.prompt("/document");
    await session.shell("cd src && touch b.ts c.ts").blocks("src/b.ts, src/c.ts are outside");
    for (const command of [
      "rm -r src",
      "cp -r src docs/copy",
      "mkdir docs/UC-0/x",
      "find src -name '*.ts' -delete",
      "touch ~/a.md",
    ]) {
      await session.shell(command).blocks("territory");
    }
    for (const command of [
      "mkdir -p docs/UC-2/api",
      "rm -r old",
      "cp -r src docs/UC-1",
      "find src -name '*.md' -delete",
      'touch "$X"',
      "date > /dev/null",
    ]) {
      await session.shell(command).passes();
    }
  }),
);

test(
  "a write that cannot be placed asks when the project wants that, and only under a limit",
  scenario(project({ unknownWrites: "ask" }), async (session) => {
    await session.shell('touch "$X"').passes();
    await session.prompt("/document");
    await session.shell('touch "$X"').asks("$X");
  }),
);

test(
  "the sweep blocks once, reverts nothing, and then tells the user",
  scenario(project({ sweep: { ignore: "*.log" } }), async (session) => {
    await session.prompt("/document");
    await session.shell("make", () =>
      session.put({ "src/a.ts": "2\n", "b.ts": "", "c.md": "", "make.log": "" }),
    );
    expect((await session.stop().blocks()).reason).toMatchInlineSnapshot(`
      "A command changed files that are protected, or outside your territory. Nothing has been reverted. [territory]
      \`document\` is class \`docs\`, and may write docs/UC-*/**, **/*.md, !docs/UC-0/**:
        b.ts (added)
        src/a.ts (modified)
      Undo your own change, and keep any work of the user's in those files. Or explain to the user why it should stay."
    `);
    await session.stop().warns("src/a.ts");
    expect(readFileSync(join(session.root, "src/a.ts"), "utf8")).toBe("2\n");
    await session.prompt("Fine.");
    await session.stop().passes();
  }),
);

test(
  "the undoing that the sweep asks for is not refused",
  scenario(project(), async (session) => {
    await session.prompt("/document");
    await session.shell("make", () => session.put({ "src/a.ts": "2\n", "src/gen/b.ts": "" }));
    await session.stop().blocks();
    await session.write("src/a.ts", "3\n").blocks();
    await session.shell("rm -r src").blocks("src/a.ts");
    await session.write("src/a.ts", "1\n").passes();
    await session.shell("rm -r src/gen", () => session.git("clean", "-fd")).passes();
    await session.stop().passes();
  }),
);

test(
  "an agent is swept at its own stop, and not again at the main thread's",
  scenario(project(), async (session) => {
    await session.prompt("Go.");
    const developer = session.agent("developer");
    await developer.start();
    await developer.shell("make", () => session.put({ "README.md": "" }));
    await session.stop().passes();
    await developer.stop().blocks("README.md");
    await developer.stop().warns("README.md");
    await session.stop().passes();
  }),
);

test(
  "the sweep can be switched off",
  scenario(project({ sweep: false }), async (session) => {
    await session.prompt("/document");
    await session.shell("make", () => session.put({ "b.ts": "" }));
    await session.stop().passes();
  }),
);
