// What all modes' rules share: ids, examples, overrides and locks.
import { describe, expect, test } from "vitest";
import { scratch } from "./scratch.js";

const configured = (config, files = {}) => scratch({ "nerviz.config.json": config, ...files });
const rulesOf = (project) => JSON.parse(project.nerviz("rules", "--json").stdout).rules;

test("a rule with no id keeps the one made from its content, whatever its place, reason or verdict", () => {
  const idsOf = (deny) =>
    rulesOf(configured({ modes: { guard: { deny } } })).flatMap(({ id }) =>
      id.startsWith("deny-") ? id : [],
    );
  const [id] = idsOf([{ run: "yarn" }]);
  expect(id).toMatch(/^deny-yarn-\w{4}$/);
  expect(idsOf([{ run: "bun" }, { run: "yarn", reason: "No.", verdict: "ask" }])[1]).toBe(id);
});

test.for([
  ["guard", { deny: [{ id: "mine", run: "yarn", examples: { refuses: ["echo yarn"] } }] }, "echo yarn"],
  ["guard", { protect: [{ id: "mine", files: "db/**", examples: { passes: ["db/1.sql"] } }] }, "db/1.sql"],
  ["check", { patterns: [{ id: "mine", forbid: "TODO", examples: { refuses: ["FIXME"] } }] }, "FIXME"],
  ["require", { commitMessage: { id: "mine", pattern: "^fix", examples: { passes: ["Fix"] } } }, "Fix"],
])("build fails on an example of %s that disagrees", ([mode, options, example]) => {
  const { status, stderr } = configured({ modes: { [mode]: options } }).nerviz("build");
  expect([status, stderr.includes("mine"), stderr.includes(example)]).toEqual([1, true, true]);
});

test("what a person has allowed passes the commit too, and counts as an override", () => {
  const project = configured({
    modes: { guard: {}, check: { commands: [], patterns: [{ id: "no-todo", forbid: "TODO" }] } },
  });
  project.nerviz("build");
  project.commit();
  const send = (event, fields) =>
    project.hook(JSON.stringify({ session_id: "s", cwd: project.root, hook_event_name: event, ...fields }));
  send("UserPromptSubmit", { prompt: "Go on" });
  for (const name of ["a.ts", "b.ts", "c.ts"]) {
    const call = {
      tool_name: "Write",
      tool_use_id: name,
      tool_input: { file_path: `${project.root}/${name}`, content: `// TODO ${name}\n` },
    };
    project.nerviz("allow", /allow (\w{8})/.exec(send("PreToolUse", call).stderr)[1]);
    expect(send("PreToolUse", call).status).toBe(0);
    project.put({ [name]: call.tool_input.content });
    expect(send("PostToolUse", call).status).toBe(0);
  }
  expect(send("Stop", {}).status).toBe(0);
  expect(
    send("PreToolUse", { tool_name: "Bash", tool_input: { command: "git add -A && git commit -m a" } })
      .status,
  ).toBe(0);
  project.remove(".nerviz/state");
  expect(rulesOf(project)).toContainEqual({
    id: "no-todo",
    mode: "check",
    verdict: "block",
    fired: 3,
    allowed: 3,
    isMostlyOverridden: true,
  });
  project.git("add", "--all");
  expect(project.nerviz("ci", "--staged").status).toBe(0);
});

describe("a locked config", () => {
  const POLICY = {
    locked: true,
    classes: { docs: { skills: ["write"], writeAllow: ["docs/**"] } },
    modes: { guard: { deny: [{ id: "no-yarn", run: "yarn", verdict: "ask" }], branches: ["main"] } },
  };
  const building = (config) =>
    configured({ extends: "./policy.json", ...config }, { "policy.json": POLICY }).nerviz("build");

  test.for([
    { modes: { guard: false } },
    { modes: { guard: { deny: [] } } },
    { modes: { guard: { level: "warn" } } },
    { modes: { guard: { for: "docs" } } },
    { modes: { guard: { branches: ["next"] } } },
    { modes: { guard: { rules: { "force-push": "warn" } } } },
    { modes: { guard: { sweep: false } } },
    { classes: { docs: { writeAllow: ["**"] } } },
  ])("refuses %j, and names both files", (config) => {
    expect(building(config)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/nerviz.config.json .* policy.json is locked/),
    });
  });

  test("may be added to and tightened", () => {
    const guard = { deny: [{ run: "bun" }], branches: ["main", "next"], rules: { publish: "block" } };
    expect(
      building({ classes: { docs: { writeAllow: ["docs/api/**"] } }, modes: { guard, check: {} } }).status,
    ).toBe(0);
  });
});

test("doctor lists what a local config loosens", () => {
  const project = configured(
    { modes: { guard: {} } },
    { "nerviz.local.json": { modes: { guard: { rules: { wipe: "off" } } } } },
  );
  project.nerviz("build");
  expect(project.nerviz("doctor").stdout).toContain("Your local config sets rule `wipe` to off.");
});

test("a local copy of a rule gives it another verdict, and doctor says so", () => {
  const rule = { id: "no-yarn", run: "yarn" };
  const project = configured(
    { modes: { guard: { deny: [rule, { run: "bun" }] }, tests: {} } },
    {
      "nerviz.local.json": {
        modes: { guard: { deny: [{ ...rule, verdict: "warn" }] }, tests: { commands: [{ run: ["true"] }] } },
      },
    },
  );
  project.nerviz("build");
  expect(["yarn", "bun"].map((command) => project.nerviz("explain", command).status)).toEqual([0, 1]);
  const { stdout } = project.nerviz("doctor");
  expect(stdout).toContain("sets rule `no-yarn` to warn");
  expect(stdout).toContain("changes the commands of mode `tests`");
});

test("doctor's own refusal is not counted, nor recorded as a run", () => {
  const project = configured({ modes: { guard: {}, audit: {} } });
  project.nerviz("build");
  expect(project.nerviz("doctor").stdout).toContain("refused `git push --force`");
  expect(rulesOf(project).filter(({ fired }) => fired > 0)).toEqual([]);
  expect(JSON.parse(project.nerviz("audit", "--json").stdout)).toMatchObject({ runs: [], prompts: [] });
});

test("a locked time limit is not lowered", () => {
  const project = configured(
    { extends: "./base.json", modes: { tests: { timeoutSeconds: 1 } } },
    { "base.json": { locked: true, modes: { tests: { timeoutSeconds: 900 } } } },
  );
  expect(project.nerviz("build")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("timeoutSeconds"),
  });
});
