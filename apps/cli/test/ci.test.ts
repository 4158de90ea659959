import { chmodSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { tool } from "../../../e2e/rig/tools.js";
import { needs } from "../../../packages/toolchains/test/projects.js";
import { scratch } from "./scratch.js";

const TOKEN = ["ghp", "R7kq2LmZ9xW4vB8nT1cY6hJ3dF5sG0aPeU2i"].join("_");
const MODES = {
  guard: {
    protect: [{ id: "migrations", files: "db/**", existing: true }],
    freeze: [{ folders: "specs/*", spec: "spec.md" }],
  },
  check: {
    commands: [],
    boundaries: [{ id: "layers", in: "src/domain/**", forbid: "src/infra/**" }],
    patterns: [{ id: "no-todo", in: "src/**", forbid: "TODO" }],
  },
  require: {
    together: [{ id: "docs", when: "api/**", also: "docs/**" }],
    commitMessage: { id: "capital", pattern: "^[A-Z]" },
  },
  schema: {},
  tests: {},
};
const FILES = {
  "db/1.sql": "create table a ();\n",
  "specs/a/spec.md": "---\nstatus: approved\n---\nText\n",
  "src/old.ts": "// TODO\n",
  "src/infra/db.ts": "",
  "a.test.js": 'test("adds", () => {\n  expect(1 + 1).toBe(2);\n});\n',
};

function onBranch(modes = MODES, files = {}, ...buildFlags) {
  const project = scratch({ "nerviz.config.json": { modes }, ...FILES, ...files });
  expect(project.nerviz("build", ...buildFlags).status).toBe(0);
  project.commit();
  project.git("switch", "-c", "topic");
  return project;
}
const judged = (project, ...flags) => {
  const { status, stdout } = project.nerviz(
    "ci",
    "--json",
    ...(flags.length > 0 ? flags : ["--base", "main"]),
  );
  return [
    status,
    JSON.parse(stdout)
      .findings.map(({ rule, severity }) => (severity === "error" ? rule : `${rule}?`))
      .sort(),
  ];
};

test("each kind of rule holds on a branch", () => {
  const project = onBranch();
  project.commit({ "key.txt": `${TOKEN}\n` }, "lower case");
  project.remove("key.txt");
  project.commit({
    "db/1.sql": "",
    "specs/a/spec.md": FILES["specs/a/spec.md"].replace("Text", "Other"),
    "src/domain/a.ts": 'import "../infra/db"; // TODO more\n',
    "api/a.yaml": "",
    ".claude/agents/a.md": "No frontmatter\n",
    "a.test.js": FILES["a.test.js"].replace("test(", "test.skip("),
  });
  const [status, rules] = judged(project);
  expect(status).toBe(1);
  expect(rules).toEqual(
    expect.arrayContaining([
      "migrations",
      "frozen-spec",
      "layers",
      "no-todo",
      "docs",
      "capital",
      "secret-commit",
      "weakened-tests",
    ]),
  );
  const { stdout } = project.nervizWith(
    { env: { GITHUB_ACTIONS: "true", GITHUB_WORKSPACE: project.root } },
    "ci",
    "--base",
    "main",
  );
  expect(stdout).toContain("::error file=src/domain/a.ts,line=1,title=layers::");
  expect(stdout).toContain("::error file=.claude/agents/a.md");
  expect(stdout).not.toContain(TOKEN);
  expect(JSON.parse(project.nerviz("ci", "--base", "main", "--sarif").stdout).runs[0].results).toHaveLength(
    rules.length,
  );
});

test("old faults, a new migration, and what the base has gained since, all pass", () => {
  const project = onBranch();
  project.commit({ "src/old.ts": "// A comment\n// TODO\n", "db/2.sql": "" });
  project.git("switch", "main");
  project.commit({ "db/1.sql": "", "src/theirs.ts": "// TODO theirs\n" }, "lower case");
  project.git("switch", "topic");
  expect(judged(project)).toEqual([0, []]);
  project.git("merge", "--no-commit", "main");
  expect(judged(project, "--staged")).toEqual([0, []]);
  project.commit({}, "Merge main");
  expect(judged(project)).toEqual([0, []]);
});

test("a branch is judged by the base's rules, and `--allow` lets a finding in", () => {
  const project = onBranch();
  project.commit({ "nerviz.config.json": { modes: { ...MODES, check: { ...MODES.check, patterns: [] } } } });
  expect(judged(project)).toEqual([0, ["loosens?"]]);
  project.commit({ "src/a.ts": "// TODO new\n" });
  expect(judged(project)).toEqual([1, ["loosens?", "no-todo"]]);
  expect(judged(project, "--base", "main", "--allow", "no-todo")).toEqual([0, ["loosens?", "no-todo?"]]);
  project.remove("nerviz.config.json");
  project.commit();
  expect(judged(project)).toEqual([1, ["no-rules", "no-todo"]]);
});

test("the vendored launcher judges by the base's launcher", () => {
  const project = onBranch({ check: MODES.check }, {}, "--vendor");
  project.put({ "nerviz.config.json": { modes: { guard: {} } }, "src/a.ts": "// TODO new\n" });
  project.nerviz("build");
  project.commit();
  project.remove("node_modules");
  expect(project.run(process.execPath, [".claude/hooks/nerviz.cjs", "ci", "--base", "main"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/\[no-todo\].*switches mode `check` off/s),
  });
});

test("a third party's mode takes part through any hook that sees a file, and one that fails is no pass", () => {
  const mode = (name, hooks) => ({
    [`${name}.js`]: `import { block } from "nerviz";\nexport default { name: "${name}", description: "A rule.", hooks: { ${hooks} } };`,
  });
  const project = onBranch(
    { "./writes.js": {}, "./stops.js": {}, "./fails.js": {} },
    {
      ...mode(
        "writes",
        'beforeWrite: ({ content }) => (content?.includes("TODO") ? block("No.") : undefined)',
      ),
      ...mode(
        "stops",
        'stop: async (_, { changes }) => ((await changes()).length > 1 ? block("Too many.") : undefined)',
      ),
      ...mode(
        "fails",
        'async beforeCommit({ files }) { if ((await files()).length > 1) throw new Error("Broken."); }',
      ),
    },
  );
  project.commit({ "src/old.ts": "// TODO\nconst a = 1;\n" });
  expect(judged(project)).toEqual([0, []]);
  project.commit({ "src/a.ts": "// TODO\n" });
  expect(judged(project)).toEqual([1, ["mode-failed", "stops", "writes"]]);
});

test("an unknown ref and a shallow clone get the fix", () => {
  const project = onBranch();
  for (const name of ["a", "b"]) project.commit({ [name]: "" });
  expect(project.nerviz("ci", "--base", "trunk")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no commit "trunk"'),
  });
  project.git("clone", "--depth=1", "--no-single-branch", pathToFileURL(project.root).href, "shallow");
  expect(
    project.nervizWith({ cwd: join(project.root, "shallow") }, "ci", "--base", "origin/main"),
  ).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("fetch-depth: 0"),
  });
});

test("`--staged` reads the index, and leaves it alone", () => {
  const project = onBranch();
  project.put({ "src/a.ts": "// TODO new\n" });
  expect(judged(project, "--staged")).toEqual([0, []]);
  project.git("add", "--all");
  project.put({ "src/a.ts": "" });
  const index = readFileSync(join(project.root, ".git/index"));
  expect(judged(project, "--staged")).toEqual([1, ["no-todo"]]);
  expect(readFileSync(join(project.root, ".git/index"))).toEqual(index);
});

describe("the manual's line refuses a commit", () => {
  const manual = readFileSync(resolve("docs/from-prose-to-hook.md"), "utf8");
  const MANAGERS = {
    ".git/hooks/pre-commit": (project) => chmodSync(join(project.root, ".git/hooks/pre-commit"), 0o755),
    ".husky/pre-commit": (project) => project.run(process.execPath, [tool("husky")]),
    "lefthook.yml": (project, context) => needs(context, "lefthook") ?? project.run("lefthook", ["install"]),
    ".pre-commit-config.yaml": (project, context) =>
      needs(context, "pre-commit") ?? project.run("pre-commit", ["install"]),
  };

  test.for(Object.keys(MANAGERS))("in %s", (file, context) => {
    const block = [...manual.matchAll(/```\w+\n(.*?)```/gs)].find(([, text]) => text.includes(`# ${file}\n`));
    const project = onBranch({ check: MODES.check }, { [file]: block[1] });
    MANAGERS[file](project, context);
    expect(project.commit({ "src/a.ts": "" }).status).toBe(0);
    const { status, stdout, stderr } = project.commit({ "src/b.ts": "// TODO new\n" });
    expect([status, stdout + stderr]).toEqual([1, expect.stringContaining("[no-todo]")]);
  });
});
