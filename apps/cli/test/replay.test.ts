import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./scratch.js";

const TOKEN = ["ghp", "R7kq2LmZ9xW4vB8nT1cY6hJ3dF5sG0aPeU2i"].join("_");
const modes = {
  guard: { deny: [{ id: "no-npm", run: "npm install" }] },
  check: { patterns: [{ id: "no-todo", in: "src/**", forbid: "TODO" }] },
  require: { before: [{ id: "checked", command: "npm install", run: ["touch", "ran"] }] },
};
const replayed = (project, ...flags) => {
  const { total, rules, unjudged } = JSON.parse(project.nerviz("replay", "--json", ...flags).stdout);
  return {
    total,
    broken: Object.fromEntries(rules.flatMap(({ id, broken }) => (broken ? [[id, broken]] : []))),
    unjudged: unjudged.map(({ id }) => id),
  };
};
const recording = (cwd, calls) =>
  calls
    .map(
      ([name, input], index) =>
        `${JSON.stringify({ type: "assistant", cwd, message: { content: [{ type: "tool_use", id: `call${index}`, name, input }] } })}\n`,
    )
    .join("");

test("a commit breaks a rule once, by what it adds, and the cases are masked", () => {
  const project = scratch({ "nerviz.config.json": { modes } });
  expect(project.nerviz("replay").stdout).toContain("no commit to replay");
  project.commit();
  project.commit({ "src/a.ts": "// TODO a\n// TODO b\n" }, `Use ${TOKEN}`);
  project.commit({ "src/a.ts": "const a = 1;\n// TODO a\n// TODO b\n" });
  expect(replayed(project)).toMatchObject({
    total: 3,
    broken: { "no-todo": 1 },
    unjudged: expect.arrayContaining(["no-npm", "checked"]),
  });
  expect(replayed(project, "--commits", "1").broken).toEqual({});
  const { stdout } = project.nerviz("replay");
  expect(stdout).toContain("no-todo: kept in 2 of 3 commits");
  expect(stdout).not.toContain(TOKEN);
  expect(existsSync(join(project.root, ".nerviz"))).toBe(false);
});

test("it finds this project's conversations, counts a resumed call once, and runs nothing", () => {
  const project = scratch({ "nerviz.config.json": { modes } });
  const folder = `home/.claude/projects/${project.root.replace(/[^a-z0-9]/gi, "-")}`;
  const calls = [
    ["Bash", { command: "npm i left-pad" }],
    ["Bash", { command: 'echo "npm install"' }],
    [
      "Edit",
      { file_path: `${project.root}/src/a.ts`, old_string: "// TODO a", new_string: "// TODO a\nf();" },
    ],
    ["Write", { file_path: `${project.root}/src/b.ts`, content: "// TODO b" }],
  ];
  project.put({
    [`${folder}/one.jsonl`]: `${recording(project.root, calls)}{"torn`,
    [`${folder}/resumed.jsonl`]: recording(project.root, calls.slice(0, 1)),
    [`${folder}-other/two.jsonl`]: recording(`${project.root}-other`, [["Bash", { command: "npm install" }]]),
  });
  const { stdout } = project.nervizWith(
    { env: { HOME: join(project.root, "home") } },
    "replay",
    "--transcripts",
  );
  expect(stdout.match(/.*: kept in .*/g).sort()).toEqual([
    "no-npm: kept in 3 of 4 calls",
    "no-todo: kept in 3 of 4 calls",
  ]);
  expect(existsSync(join(project.root, "ran"))).toBe(false);
});

test("a recording from another machine is moved into this project", () => {
  const write = ["Write", { file_path: "/Users/me/shop/src/b.ts", content: "// TODO b" }];
  const project = scratch({
    "nerviz.config.json": { modes },
    "theirs.jsonl": recording("/Users/me/shop", [write]),
  });
  expect(replayed(project, "--transcripts", "theirs.jsonl").broken).toEqual({ "no-todo": 1 });
  expect(project.nerviz("replay", "--transcripts", "none.jsonl").stderr).toContain("does not exist");
});

test.for(["2026", "chats", "events.jsonl"])("the recording of another host in %s has calls", (name) => {
  const project = scratch({ "nerviz.config.json": { modes } });
  cpSync(`packages/hosts/test/transcripts/${name}`, join(project.root, name), { recursive: true });
  expect(replayed(project, "--transcripts", name).total).toBeGreaterThan(0);
});
