import { matchesGlobs } from "@nerviz/core";
import { openSession } from "@nerviz/testing";
import { expect, test } from "vitest";
import { convertGlobs, globOfDenial } from "../src/import/globs.js";
import { scratch } from "./scratch.js";

const jar = (mode) => ({
  type: "command",
  command: "java",
  args: ["-jar", ".claude/hooks/ArchHook.jar", mode],
});
const own = { type: "command", command: "say done" };
const extensions = {
  $comment: "Prose.",
  skill_classes: {
    why_section: "Why",
    classes: {
      $comment: "More prose.",
      design: { design_phase: true, skills: ["model"], write_allow: ["docs/**"], allowed_models: ["opus"] },
      build: {
        blocked_during_design: true,
        audited: false,
        skills: ["dock"],
        overrides: { dock: { write_allow: ["Dockerfile"] } },
      },
    },
  },
  agent_classes: {
    classes: {
      build: { agents: ["coder"], pattern_catalog: true, write_allow: ["pom.xml", "**/pom.xml", "src/**"] },
    },
  },
  guard: { frozen_statuses: ["approved"], status_transitions: { approved: ["implemented"] } },
  subagent_context: { file: "docs/patterns.md", sections: ["## Catalog"], header: "Patterns." },
  mods: {},
};
const files = {
  ".claude/schemas/extensions.json": `\uFEFF${JSON.stringify(extensions, null, 2).replaceAll("\n", "\r\n")}`,
  ".claude/forbidden-imports.txt": "# Rules\r\nsrc/main/java/app/domain | org.springframework.\r\nstray\r\n",
  ".claude/compose-gate.json": { exited: "warn" },
  ".claude/audit-usage/history.jsonl": "",
  ".claude/settings.json": {
    hooks: { Stop: [{ hooks: [jar("tests"), own] }], PreCompact: [{ hooks: [jar("audit")] }] },
    permissions: { deny: ["Read(./**/*.env)", "Read(~/.ssh/**)"] },
  },
  "docs/patterns.md": "## Catalog\nStrategy.\n",
  "docs/use-cases/UC-1/UC-1-spec.md": "---\nstatus: approved\n---\n",
};

test("the rules hold afterwards, the jar's entries are gone, and a second run changes nothing", async () => {
  const project = scratch(files);
  const state = () => [
    project.run("git", ["status", "--porcelain", "-uall"]).stdout,
    project.read(".claude/settings.json"),
  ];
  const before = state();
  expect(project.nerviz("import", "--dry-run").stdout).toMatchInlineSnapshot(`
    "// Imported from the Java Nerviz. Its files are no longer read: edit this one.
    import { defineConfig } from "nerviz";

    export default defineConfig({
      // A class lists skills or agents, and where they may write. Those in no class have no limit.
      classes: {
        design: { skills: ["model"], writeAllow: ["docs/**"], cannotCall: ["build"] },
        build: { skills: ["dock"], writeAllow: [], overrides: { dock: { writeAllow: ["Dockerfile"] } } },
        "build-agents": { agents: ["coder"], writeAllow: ["**/pom.xml", "src/**"] },
      },
      modes: {
        guard: {
          secrets: ["**/*.env"],
          secretReads: "any",
          freeze: [
            {
              folders: "docs/use-cases/UC-*",
              spec: "UC-*-spec.md",
              statuses: ["approved"],
              transitions: { approved: ["implemented"] },
              tickWhile: [],
              exempt: [],
            },
          ],
        },
        check: { boundaries: [{ in: ["src/main/java/app/domain/**"], forbidPackages: ["org.springframework"] }] },
        format: {},
        tests: {},
        schema: { requireClass: true, classes: { design: { models: ["opus"] }, build: {}, "build-agents": {} } },
        compose: { exited: "warn" },
        context: {
          inject: [
            { to: ["build-agents"], file: "docs/patterns.md", sections: ["Catalog"], header: "Patterns." },
          ],
        },
        audit: { dir: ".claude/audit", skip: ["build"] },
      },
    });

    This would become nerviz.config.ts. Nerviz would replace the jar's entries in .claude/settings.json, and copy the runs in .claude/audit-usage to the new ledger.

    Not carried over:
    - skill_classes.why_section in extensions.json: schema checks a class's sections and models only.
    - mods in extensions.json: there is no counterpart.
    - Read(~/.ssh/**): outside the project. The client still denies it.
    - stray in .claude/forbidden-imports.txt: no rule.
    "
  `);
  expect(state()).toEqual(before);

  expect(project.nerviz("import").status).toBe(0);
  const after = state();
  expect([after[1].includes("ArchHook"), after[1].includes("say done")]).toEqual([false, true]);
  expect(project.nerviz("import").status).toBe(0);
  expect(state()).toEqual(after);

  const session = openSession(project.root);
  await session.prompt("/model").passes();
  await session.skill("dock").blocks("build");
  await session.read("config/prod.env").blocks();
  await session.write("docs/use-cases/UC-1/notes.md").blocks("approved");
  const coder = session.agent("coder");
  await coder.start().notes("Strategy.");
  await coder
    .write("src/main/java/app/domain/A.java", "import org.springframework.Bean;")
    .blocks("org.springframework");
});

test.each([
  [{ "nerviz.config.json": {} }, "nerviz.config.json is there already"],
  [{ ".claude/schemas/extensions.json": '{\n"guard": }' }, "extensions.json:2"],
  [{ ".claude/compose-gate.json": { exited: "no" } }, "compose-gate.json: exited"],
])("with %j it refuses, and the jar stays on guard", (more, words) => {
  const project = scratch({ ...files, ...more });
  expect(project.nerviz("import")).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
  expect(project.read(".claude/settings.json")).toContain("ArchHook");
});

test.each([
  [["**/pom.xml"], "a/b/pom.xml", "pom.xml"],
  [["pom.xml", "**/pom.xml"], "pom.xml", "apom.xml"],
  [["src/**.java"], "src/a/B.java", "src/a/B.kt"],
  [["docs/UC-**"], "docs/UC-1/a/b.md", "docs/a.md"],
  [["{a,b}/*"], "{a,b}/c", "a/c"],
])("%j still matches %s and not %s", (globs, inside, outside) => {
  expect([inside, outside].map((path) => matchesGlobs(path, convertGlobs(globs)))).toEqual([true, false]);
});

test("a Read rule is anchored as the client anchors it", () => {
  const rules = ["Read(./.env)", "Read(*.pem)", "Read(/keys/**)", "Read(//etc/passwd)", "Bash(ls)"];
  expect(rules.map(globOfDenial)).toEqual([".env", "**/*.pem", "keys/**", undefined, undefined]);
});
