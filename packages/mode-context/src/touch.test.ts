import { scenario } from "@nerviz/testing";
import { expect, test } from "vitest";
import context from "./index.js";

const rule = (frontmatter, text = "Validate input.") => `---\n${frontmatter}\n---\n${text}\n`;
const CLAUDE = { ".claude/rules/api.md": rule('paths:\n  - "src/api/**"'), "src/api/a.ts": "" };
const touching = (files, play, more = {}) =>
  scenario({ modes: [context], files, ...more }, async (session) => {
    await session.prompt("Go on");
    await play(session);
  });
const noteOf = async (step) => (await step.passes()).note;

test(
  "a rule arrives at each actor's first touch, once, and again after a compaction",
  touching(CLAUDE, async (session) => {
    expect(await noteOf(session.write("src/b.ts"))).toBe("");
    await session.write("src/api/new.ts").notes(".claude/rules/api.md", "Validate input.");
    expect(await noteOf(session.write("src/api/next.ts"))).toBe("");
    const helper = session.agent("helper");
    await helper.start();
    await helper.shell("cat src/api/a.ts").notes("Validate input.");
    await session.send("SessionStart", { source: "compact" });
    await session.shell("sed -i s/a/b/ src/api/a.ts").notes("Validate input.");
  }),
);

test(
  "a rule that the client has loaded at a Read does not go over twice, also from another agent's folder",
  touching({ ...CLAUDE, ".cursor/rules/api.mdc": rule("globs: src/api/**") }, async (session) => {
    expect(await noteOf(session.read("src/api/a.ts"))).toBe("");
    expect(await noteOf(session.write("src/api/a.ts"))).toBe("");
  }),
);

test.for([
  [".cursor/rules/a.mdc", rule("globs: *.py, *.{ts,tsx}\nalwaysApply: false")],
  [".github/instructions/a.instructions.md", rule('applyTo: "**/*.ts"')],
  [".claude/rules/Deep é/A.MD", `\uFEFF${rule('paths: "src/**"').replaceAll("\n", "\r\n")}`],
])("%s is read on any host", ([file, text]) =>
  touching({ [file]: text }, (session) => session.write("src/a.ts").notes("Validate input."), {
    host: "gemini",
  })(),
);

test(
  "`inject` with `paths` hands over any page, and `ruleFiles: false` no other",
  touching(
    { ...CLAUDE, "docs/api.md": "Page by cursor.\n" },
    async (session) =>
      expect((await session.write("src/api/b.ts").notes("Page by cursor.")).note).not.toContain("Validate"),
    { options: { context: { ruleFiles: false, inject: [{ paths: "src/api/**", file: "docs/api.md" }] } } },
  ),
);
