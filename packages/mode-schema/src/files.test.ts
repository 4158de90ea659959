import { join } from "node:path";
import { decodeText } from "@nerviz/basics";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  AGENTS,
  HANDLERS,
  MANIFESTS,
  MATCHERS,
  MODULES,
  SERVERS,
  SETTINGS,
  touching,
} from "../test/samples.js";
import { checkContent } from "./check.js";
import { checkModule } from "./plugins/module.js";
import { subjectFinder } from "./subject.js";

const options = {
  requireClass: false,
  classes: {},
  roots: ["kit", "more/agents"],
  blockedPlugins: ["spy"],
  ignore: ["fixtures"],
};
const subjectAt = subjectFinder(join(import.meta.dirname, "no-such-project"), options);
const faults = (path, content) =>
  checkContent(
    subjectAt(path),
    typeof content === "string" ? decodeText(Buffer.from(content)) : JSON.stringify(content, null, 2),
    options,
  )?.faults ?? [];
const errors = (path, content) =>
  faults(path, content).flatMap(({ severity, rule }) => (severity === "error" ? rule : []));
const verdicts = (path, content) =>
  faults(path, content)
    .map(({ severity, rule }) => `${severity} ${rule}`)
    .join();
const listOf = (rule) => (rule ? [rule] : []);
const rows = (table) => table.map(([sample, rule]) => [sample, listOf(rule)]);

const SKILL = ".claude/skills/review/SKILL.md";
const AGENT = ".claude/agents/a.md";
const RULE = ".claude/rules/a.md";
const LOCAL = ".claude/settings.local.json";

describe("the samples that the real client is held to", () => {
  test.each(rows(AGENTS))("agent %j", (text, rules) => expect(errors(AGENT, text)).toEqual(rules));
  test.each(rows(SETTINGS))("settings %j", (members, rules) =>
    expect(errors(LOCAL, `{${members}}`)).toEqual(rules),
  );
  test.each(rows(HANDLERS))("handler %j", (more, rules) =>
    expect(errors(LOCAL, { hooks: { Stop: [{ hooks: [touching("a", more)] }] } })).toEqual(rules),
  );
  test.each(rows(MATCHERS))("matcher %j", (matcher, rules) =>
    expect(errors(LOCAL, { hooks: { PreToolUse: [{ matcher, hooks: [] }] } })).toEqual(rules),
  );
  test.each(rows(SERVERS))("server %j", (a, rules) =>
    expect(errors(".mcp.json", { mcpServers: { a } })).toEqual(rules),
  );
  test.each(rows(MANIFESTS))("manifest %j", (more, rules) =>
    expect(
      errors("p/.claude-plugin/plugin.json", { name: "p", ...more }).filter(
        (rule) => rule !== "missing-file",
      ),
    ).toEqual(rules),
  );
  test.each(rows(MODULES))("module %j", (text, rules) =>
    expect(checkModule(text).map(({ rule }) => rule)).toEqual(rules),
  );
});

test.each([
  [SKILL, "skill"],
  ["apps/web/.claude/commands/git/ship.md", "command"],
  ["kit/skills/group/review/SKILL.md", "skill"],
  ["kit/rules/a.md", "rule"],
  ["kit/plugin/hooks/hooks.json", "hooks"],
  ["more/agents/a.md", "agent"],
  ["apps/web/.mcp.json", "mcp"],
  [".claude/skills/review/references/agents/a.md", undefined],
  [".claude/plans/a.md", undefined],
  ["docs/agents/a.md", undefined],
  ["web/hooks/hooks.json", undefined],
  ["kitchen/agents/a.md", undefined],
  ["fixtures/.claude/agents/a.md", undefined],
  ["node_modules/a/.claude/agents/a.md", undefined],
])("%s is read as: %s", (path, kind) => expect(subjectAt(path)?.kind).toBe(kind));

test.each([
  [SKILL, "allowed_tools: Read", "error misspelled-key"],
  [SKILL, "Descripton: Reviews", "error misspelled-key"],
  [SKILL, "modle: opus", "error misspelled-key"],
  [SKILL, "model: opus\nmodle: opus", "warning unknown-key"],
  [SKILL, "some-newer-field: 1\nconstructor: 1", "warning unknown-key,warning unknown-key"],
  [SKILL, "argument-hint: [file]\nversion: 2\ndisable-model-invocation: yes", ""],
  [SKILL, "disable-model-invocation: always", "error invalid-value"],
  [SKILL, "context: forked", "error invalid-value"],
  [SKILL, "description: Fixes #12 for good", "warning cut-description"],
  [SKILL, "hooks:\n  Stop:\n    - hooks:\n        - type: command", "error missing-key"],
  [AGENT, "name: a\ndescription: b\nallowed-tools: Read", "error misspelled-key"],
  [AGENT, "name: a\ndescription: b\ntools:\n  read: true", "error invalid-value"],
  [RULE, "paths: **/*.{ts,tsx}", ""],
  [RULE, "paths:\n  - **/*.ts", "error invalid-frontmatter"],
  [RULE, "path: src", "error misspelled-key"],
  [RULE, "paths: 7", "error invalid-value"],
  [".claude/skills/review.md", "description: Reviews", "error misplaced-skill"],
  [".claude/skills/group/review/SKILL.md", "description: Reviews", "error misplaced-skill"],
  [".claude/agents/README.md", "title: Our agents", ""],
])("%s with %j: %s", (path, lines, expected) =>
  expect(verdicts(path, `---\n${lines}\n---\nBody.\n`)).toBe(expected),
);

test("a fault has the line of its value", () => {
  expect(faults(SKILL, "---\r\n\r\nhint: [a] <b>\r\neffort: lots\r\n---\r\n")[0]).toMatchObject({
    line: 4,
  });
  expect(faults(LOCAL, { hooks: { Stop: [{ hooks: [touching("a", { timeout: "5" })] }] } })).toMatchObject([
    { line: 9 },
  ]);
  expect(faults(LOCAL, '{\n"hooks": { "Stop": [] },\n"hooks": {}\n}')).toMatchObject([
    { rule: "duplicate-key", line: 3 },
  ]);
});

test.each([
  ["!`cat package.json`", "error"],
  ["- Tests: !`./scripts/test.sh | tail -5`", "error"],
  ["!`bash .claude/skills/a/run.sh || echo none`", "error"],
  ["!`git status && grep -rn TODO src/`", "error"],
  ["```!\nls docs\n```", "error"],
  ["!`cat package.json 2>/dev/null || echo none`", "warning"],
  ["!`find . -name '*.ts'`", "warning"],
  ["```\n!`cat a.txt`\n```", "warning"],
  ["Write `` !`cat a.txt` `` to inject.", "warning"],
  ["!`cat $CLAUDE_PROJECT_DIR/a.txt`", "warning"],
  ['!`cat "${CLAUDE_PROJECT_DIR}/a b.txt" | head -n 5`', undefined],
  ['!`cd "${CLAUDE_PROJECT_DIR}" && cat a.txt`', undefined],
  ["!`git diff origin/main | grep -A 3 a.b | jq -r .name`", undefined],
  ["!`date > /dev/null; echo 'cat a.txt'`", undefined],
  ["Done!`cat a.txt`", undefined],
])("the injection %j: %s", (body, severity) => expect(faults(SKILL, body)[0]?.severity).toBe(severity));

const SECRET = "k8Fq2LmZ7vTx";
test.each([
  [{ env: { DB_PASSWORD: SECRET } }, true],
  [{ env: { STRIPE_KEY: SECRET } }, true],
  [{ env: { DATABASE: `postgres://app:${SECRET}@db.shop.io/app` } }, true],
  [{ args: ["--api-key", SECRET] }, true],
  [{ args: [`--token=${SECRET}`] }, true],
  [{ args: ["-e", `API_TOKEN=${SECRET}`] }, true],
  [{ args: ["--header", `Authorization: Bearer ${SECRET}`] }, true],
  [{ type: "http", url: "https://a.test", headers: { Authorization: `Bearer ${SECRET}` } }, true],
  [{ type: "http", url: "https://a.test", headers: { "X-API-Key": SECRET } }, true],
  [{ type: "http", url: `https://a.test/mcp?v=1&api_key=${SECRET}` }, true],
  [{ type: "http", url: "https://a.test", headers: { Authorization: "Bearer ${TOKEN}" } }, false],
  [{ env: { API_KEY: "<your key>", TOKEN: "", SECRET: "op://vault/item", DB_PASSWORD: "postgres" } }, false],
  [
    { env: { MAX_TOKENS: "400000", TOKEN_FILE: "a.txt", GOOGLE_APPLICATION_CREDENTIALS: "keys/gcp.json" } },
    false,
  ],
  [
    {
      env: { SORT_KEY: "name", PROJECT_KEY: "SHOP" },
      args: ["--token", "--verbose", "--no-auth-token", "serve"],
    },
    false,
  ],
])("a secret in %j: %s", (server, isSecret) => {
  const found = faults(".mcp.json", { mcpServers: { db: { command: "db", ...server } } });
  expect(found.some(({ rule }) => rule === "literal-secret")).toBe(isSecret);
  expect(found.map(({ message, fix }) => message + fix).join()).not.toContain(SECRET);
});

test.each([
  [{ enabledPlugins: { "spy@market": true } }, "error blocked-plugin"],
  [{ enabledPlugins: { "spy@market": false, "spyglass@market": true } }, ""],
  [{ hooks: { preToolUse: [] } }, "error misspelled-key"],
  [{ hooks: { NewerEvent: [] } }, "warning unknown-key"],
  [{ permission: {} }, "error misspelled-key"],
  [{ hooks: { Stop: [touching("a")] } }, "error missing-key,warning unknown-key,warning unknown-key"],
  [
    { hooks: { Stop: [{ hooks: [touching("", { command: "node", args: ["$CLAUDE_PROJECT_DIR/a.js"] })] }] } },
    "error dead-hook",
  ],
  [[], "error invalid-value"],
])("the settings %j: %s", (settings, expected) => expect(verdicts(LOCAL, settings)).toBe(expected));

test("nesting without end is a fault, not a crash", () => {
  expect(errors(LOCAL, "[".repeat(50_000))).toEqual(["invalid-json"]);
  expect(errors(SKILL, `---\nmetadata:\n  ${"[".repeat(20_000)}\n---\n`)).toEqual(["invalid-frontmatter"]);
});

test("any text gets faults that lie inside it, and never a crash", () => {
  const piece = fc.constantFrom(
    ...'---\n|name: |hooks:|paths|: |- |\n|\n  |\t|*a|&a |[|]|{|}|"|\'|,|!`|`|#|1|"hooks"'.split("|"),
  );
  const keys = fc.constantFrom(
    "hooks",
    "Stop",
    "type",
    "command",
    "args",
    "mcpServers",
    "env",
    "modules",
    "name",
    "__proto__",
  );
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 5 },
      fc.constantFrom(null, 1, "command", "./a"),
      fc.array(tie("json"), { maxLength: 2 }),
      fc.dictionary(keys, tie("json"), { maxKeys: 3 }),
    ),
  }));
  const text = fc.oneof(
    fc.array(piece, { size: "medium" }).map((parts) => `---\n${parts.join("")}\n---`),
    json.map((value) => JSON.stringify(value, null, 1)),
  );
  const paths = fc.constantFrom(
    SKILL,
    AGENT,
    RULE,
    LOCAL,
    ".mcp.json",
    "kit/hooks/hooks.json",
    "p/.claude-plugin/plugin.json",
  );
  fc.assert(
    fc.property(paths, text, (path, content) =>
      faults(path, content).every(
        ({ line, fix }) => line >= 1 && line <= content.split("\n").length && fix !== "",
      ),
    ),
    { numRuns: Number(process.env.RUNS ?? 1000) },
  );
});

const hooked = (matcher, more = {}) => ({
  hooks: { PreToolUse: [{ matcher, hooks: [touching("a", more)] }] },
});

test.each([
  [SKILL, "---\rdescription: Reviews\r---\r", "lines end in CR alone"],
  [SKILL, "---\nname:\u00a0review\ndescription: Reviews\n---\n", "not valid YAML"],
  [LOCAL, hooked("BASH"), "case counts"],
  [LOCAL, hooked("Bash", { timeout: 0 }), "timeout` has a wrong value."],
  [LOCAL, hooked("Bash", { timeout: "5" }), "timeout` is a string."],
  [AGENT, "---\nname: a:b\ndescription: Helps\n---\n", "`name` has a wrong value."],
])("%s with %j names its cause: %s", (path, content, cause) =>
  expect(faults(path, content)).toMatchObject([
    { severity: "error", message: expect.stringContaining(cause) },
  ]),
);
