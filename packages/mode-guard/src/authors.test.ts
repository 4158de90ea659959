import { mkdirSync } from "node:fs";
import { scenario } from "@nerviz/testing";
import { expect, test } from "vitest";
import guard from "./index.js";

const SPEC = "specs/a/spec.md";
const spec = (status) => `---\nstatus: ${status}\n---\n# A\n`;
const project = (files = {}) => ({
  modes: [guard],
  classes: { design: { skills: ["design"], writeAllow: ["docs/**"] }, wide: { skills: ["widen"] } },
  options: {
    guard: {
      freeze: [{ folders: "specs/*", spec: "spec.md", statuses: ["approved"] }],
      protect: [{ files: "LICENSE" }],
    },
  },
  files: { [SPEC]: spec("approved"), LICENSE: "MIT", ...files },
});

test(
  "an MCP tool's write is swept, unless its name says that it only reads",
  scenario(project(), async (session) => {
    await session.prompt("/design");
    await session.tool("mcp__files__read_file", {}, () => session.put({ "users.txt": "x" }));
    await session.tool("mcp__files__search_and_replace", {}, () => session.put({ "tools.txt": "x" }));
    expect((await session.stop().blocks("tools.txt")).reason).not.toContain("users.txt");
  }),
);

test(
  "the sandbox's empty placeholders are nobody's, and a real file of such a name is",
  scenario(project(), async (session) => {
    await session.prompt("/design");
    await session.shell("npm start", () =>
      session.put({ ".bashrc": "", ".claude/agents": "", ".zshrc": "alias" }),
    );
    expect((await session.stop().blocks(".zshrc")).reason).not.toMatch(/bashrc|agents/);
  }),
);

test(
  "a script's write inside a submodule is seen",
  scenario(project(), async (session) => {
    mkdirSync(`${session.root}/lib`);
    session.put({ "lib/a.js": "1", ".gitmodules": '[submodule "lib"]\n\tpath = lib\n\turl = ./lib\n' });
    for (const words of ["init", "add .", "-c user.name=a -c user.email=a@example.com commit -m a"])
      session.git("-C", "lib", ...words.split(" "));
    await session.prompt("/design");
    await session.shell("node gen.js", () => session.put({ "lib/a.js": "2" }));
    await session.stop().blocks("lib/a.js");
  }),
);

test(
  "a prompt that the model scheduled neither ends its phase nor types another",
  scenario(project(), async (session) => {
    await session.prompt("/design");
    await session.send("Stop", { session_crons: [{ prompt: "check it" }, { prompt: "/widen" }] });
    for (const prompt of ["check it", "/widen"]) {
      await session.prompt(prompt);
      await session.write("a.txt").blocks("territory");
    }
    await session.prompt("Go on.");
    await session.write("a.txt").passes();
  }),
);

test(
  "the plan file is open wherever the settings put it",
  scenario(project({ ".claude/settings.json": { plansDirectory: "./plans" } }), async (session) => {
    await session.prompt("/design");
    await session.write("plans/river.md").passes();
    await session.write("plans/run.sh").blocks("territory");
  }),
);

test(
  "a spec that a script rewrote stays frozen, and is not committed, until a person changes it",
  scenario(project(), async (session) => {
    await session.prompt("Go.");
    await session.shell("node gen.js", () => session.put({ [SPEC]: spec("draft"), LICENSE: "none" }));
    await session.shell("git commit -am x").blocks("LICENSE: Protected", "frozen");
    await session.stop().blocks("frozen");
    await session.stop();
    await session.prompt("Go on.");
    await session.write("specs/a/notes.md").blocks("frozen");
    await session.shell("git commit -am x").blocks("LICENSE", SPEC);
    session.put({ [SPEC]: `${spec("draft")}Reopened.\n`, LICENSE: "Apache" });
    await session.write("specs/a/notes.md").passes();
    await session.shell("git commit -am x").passes();
  }),
);

test(
  "doctor names a spec whose status cannot be read",
  scenario(project({ "specs/b/spec.md": "# B\n\nApproved.\n" }), async (_, commands) => {
    expect(await commands.doctor("guard")).toMatchObject([
      { status: "warn", text: expect.stringMatching(/in specs\/b\/spec\.md,/) },
    ]);
  }),
);
