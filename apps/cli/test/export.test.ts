import { existsSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "@nerviz/basics";
import { openSession } from "@nerviz/testing";
import { expect, test } from "vitest";
import { parse } from "yaml";
import firstExport from "./first-export.json" with { type: "json" };
import { scratch } from "./scratch.js";

const STAMP = ".claude/nerviz-export.json";
const RULE = ".claude/rules/tests.md";
const vendored = (project, ...args) => project.run(process.execPath, [".claude/hooks/nerviz.cjs", ...args]);

test("an export joins what is there, and passes its own gate with no install", () => {
  const project = scratch({
    "CLAUDE.md": "Mine.\n",
    ".claude/settings.json": { permissions: { allow: ["Bash(ls)"] } },
    ".claude/skills/mine/SKILL.md": "---\ndescription: Mine\n---\nDo it.\n",
  });
  const dry = project.nerviz("export", ".", "--blueprint", "clean", "--dry-run");
  expect(dry.stdout).toContain("Would write nerviz.config.yaml");
  expect([STAMP, RULE].filter((path) => existsSync(join(project.root, path)))).toEqual([]);

  expect(project.nerviz("init", "--blueprint", "clean").stdout).toContain("Kept CLAUDE.md: it is your own");
  expect(project.read("CLAUDE.md")).toBe("Mine.\n");
  expect(Object.keys(JSON.parse(project.read(".claude/settings.json")))).toEqual(["permissions", "hooks"]);

  project.remove("node_modules");
  project.put({ [RULE]: `${project.read(RULE)}- Mine too.\n` });
  const { status, stdout } = vendored(project, "doctor", "--gate");
  expect(stdout).toMatch(/WARN +export .*\n +\.claude\/rules\/tests\.md is edited/);
  expect(status).toBe(0);
});

test("a second export updates what is untouched, removes what is retired, and keeps what was edited", () => {
  const project = scratch();
  project.nerviz("export", ".", "--blueprint", "clean");
  const stamp = JSON.parse(project.read(STAMP));
  const old = digestOf("Old.\n");
  const config = project.read("nerviz.config.yaml").replace(/^ {2}compose: .*\n/m, "");
  project.put({
    [STAMP]: { ...stamp, files: { ...stamp.files, [RULE]: old, "docs/old/a.md": old, "docs/b.md": old } },
    [RULE]: "Old.\r\n",
    "docs/old/a.md": "Old.\n",
    "docs/b.md": "Edited.\n",
    "nerviz.config.yaml": config,
  });

  const { stdout, stderr } = project.nerviz("export", ".", "--blueprint", "onion");

  expect(project.read(RULE)).toContain("# Tests");
  expect(existsSync(join(project.root, "docs/old"))).toBe(false);
  expect([project.read("docs/b.md"), project.read("nerviz.config.yaml")]).toEqual(["Edited.\n", config]);
  expect(stdout).toContain("Kept docs/b.md");
  expect(stdout).toContain("Kept nerviz.config.yaml: you edited it");
  expect(stdout).toContain("schema, audit");
  expect(stderr).toContain("still holds the layers of clean");
  expect(project.nerviz("export", ".").stdout).toContain("Kept nerviz.config.yaml: you edited it");
});

test("a project's own config is kept, and can extend a blueprint from a file", () => {
  const layers = { core: { holds: "Rules" }, shell: { holds: "I/O", mayImport: "core" } };
  const project = scratch({
    "nerviz.config.json": { modes: { guard: {} } },
    "mine.json": `\uFEFF${JSON.stringify({ id: "mine", summary: "Two.", chooseWhen: "Now.", layers })}`,
    "src/core/a.ts": 'import "../shell/b.js";\n',
  });
  expect(project.nerviz("export", ".", "--blueprint", "mine.json").stderr).toContain("does not hold yet");

  project.put({ "nerviz.config.json": { extends: ["./nerviz.blueprint.yaml"] } });
  project.nerviz("build");
  expect(vendored(project, "check").stdout).toContain("Layer core may import no other layer.");
});

test("an export of the first release is upgraded, and keeps the user's edits", async () => {
  const project = scratch();
  const skill = ".claude/skills/api-design/SKILL.md";
  const config = firstExport.config.replace(/^ {2}compose: .*\n/m, "# Mine.\n");
  const old = Object.fromEntries(firstExport.files.map((path) => [path, "Old.\n"]));
  const files = {
    ...Object.fromEntries(firstExport.files.map((path) => [path, digestOf("Old.\n")])),
    "nerviz.config.yaml": digestOf(firstExport.config),
  };
  const mine = "---\nname: api-design\ndescription: Mine.\n---\nMy way.\n";
  const stamp = { version: 1, nerviz: "1.0.0", blueprint: "hexagonal", stack: "typescript", files };
  project.put({ ...old, [STAMP]: stamp, [skill]: mine, "nerviz.config.yaml": firstExport.config });
  project.commit();

  const { stdout } = project.nerviz("export", ".");
  expect(stdout).toMatch(/Upgrade notes:\n.*`git push`/);
  expect(stdout).not.toMatch(/Your territories|UC-001 R1/);
  expect([project.read(skill), vendored(project, "doctor", "--gate").status]).toEqual([mine, 0]);
  expect(project.nerviz("export", ".").stdout).not.toMatch(/Upgrade notes|Updated/);

  project.git("reset", "--hard");
  project.git("clean", "-fd");
  project.put({ "nerviz.config.yaml": config.replace(/(report:.*)docs\/lessons-learned/, "$1notes") });
  expect(project.nerviz("export", ".").stdout).toContain("Your territories");
  const { classes, modes } = parse(project.read("nerviz.config.yaml"));
  expect([classes.report.writeAllow, modes.compose]).toEqual([["notes/**"], undefined]);
  expect(project.read("nerviz.config.yaml")).toContain("# Mine.");
  expect(vendored(project, "schema").stdout).toContain("No findings");
  const session = openSession(project.root);
  await session.prompt("/fix-bug").passes();
  await session.write("src/domain/a.ts", "console.log(1);").blocks("no-print");
  await session.write("compose.yaml").blocks("territory");
});

test("the developer cannot weaken the test author's tests, and a push asks", async () => {
  const project = scratch();
  project.nerviz("export", ".", "--blueprint", "layered");
  const session = openSession(project.root);
  const [author, developer] = ["test-author", "feature-developer"].map((type) => session.agent(type));
  await session.prompt("/new-feature-implement");
  await author.start();
  await author.write("test/acceptance/a.test.ts").notes("# Tests");
  await author.write("src/model/a.ts").blocks("territory");
  await developer.start();
  await developer.shell("rm test/acceptance/a.test.ts").blocks("territory");
  await developer.write("test/a.test.ts").passes();
  await session.shell("git push").asks();
});

test("a new project is generated with no false alarm", async () => {
  const project = scratch();
  project.nerviz("export", "new", "--blueprint", "layered", "--stack", "typescript");
  const session = openSession(join(project.root, "new"));
  session.git("init");
  const builder = session.agent("project-builder");

  await session.prompt("/init-project a shop").passes();
  await session.write("package.json", "{}").blocks("init-project");
  await builder.start().notes("# Architecture");
  await builder.write(".gitignore", "node_modules\n").passes();
  await builder.write("package.json", '{ "name": "shop", "type": "module" }').passes();
  await builder.shell("npm install", () => session.put({ "package-lock.json": {} })).passes();
  await builder.write("README.md", "# Shop\n").passes();
  await builder.stop().passes();
  await session.stop().passes();
  await session.prompt("/record-lesson").passes();
  await session.write("docs/lessons-learned/a.md", "# A\n").passes();
  await session.stop().passes();
});

test.for([
  [["--blueprint", "hexagnal"], 'Did you mean "hexagonal"?'],
  [["--blueprint", "clean"], "shows no stack"],
  [["--blueprint", "clean", "--stack", "go"], "is no stack"],
  [["--blueprint", "clean", "--stack", "java", "--package", "a/b"], "is no package name"],
  [["--kit", "tutor"], "is no kit"],
  [["--kit", "mentor", "--stack", "java"], "takes no blueprint"],
  [[], "Give --blueprint"],
])("export %j is wrong usage, and writes nothing", ([flags, words]) => {
  const project = scratch();
  const { status, stderr } = project.nerviz("export", "out", ...flags);
  expect([status, existsSync(join(project.root, "out"))]).toEqual([2, false]);
  expect(stderr).toContain(words);
});

test("a stamp that names a file outside the project is refused", () => {
  const files = { "../a.md": digestOf("A") };
  const stamp = { version: 1, nerviz: "1.0.0", blueprint: "clean", stack: "typescript", files };
  const project = scratch({ "a.md": "A", [`app/${STAMP}`]: stamp });
  expect(project.nerviz("export", "app").stderr).toContain("is damaged");
  expect(project.read("a.md")).toBe("A");
});

test("blueprints lists them all", () => {
  const { blueprints, stacks } = JSON.parse(scratch().nerviz("blueprints", "--json").stdout);
  expect([blueprints.length, stacks]).toEqual([6, ["java", "python", "typescript"]]);
});
