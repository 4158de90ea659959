import { chmodSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./scratch.js";

const config = { "nerviz.config.json": { modes: { guard: {} } } };
const skill = "---\ndescription: Ships\n---\n";

function built(files = {}) {
  const project = scratch({ ...config, ...files });
  project.nerviz("build");
  const doctor = (...flags) => {
    const { status, stdout } = project.nerviz("doctor", "--json", ...flags);
    const lines = JSON.parse(stdout).lines.map((line) => `${line.status} ${line.topic}: ${line.text}`);
    return { status, lines, failed: lines.filter((line) => line.startsWith("fail")) };
  };
  return { ...project, doctor };
}

test("a healthy project passes the gate, and the probe leaves no session behind", () => {
  const { doctor, root, nerviz } = built();
  expect(doctor("--gate")).toMatchObject({
    status: 0,
    failed: [],
    lines: expect.arrayContaining(["pass hook: The registered hook refused `git push --force`."]),
  });
  expect(readdirSync(join(root, ".nerviz/state"))).toEqual([]);
  expect(nerviz("doctor").stdout).toMatch(/^pass {2}node +Node \d+[\s\S]*--bare/);
});

test.each([
  [{ ".claude/hooks/nerviz.cjs": "" }, "nerviz.cjs did not refuse"],
  [{ ".claude/settings.json": {} }, "sends no call"],
  [{ ".claude/settings.json": "{" }, "settings.json:1"],
  [{ ".claude/settings.json": { permissions: { allow: "Bash" } } }, "permissions.allow"],
  [{ "home/.claude/settings.json": { disableAllHooks: true } }, "disableAllHooks"],
  [{ "nerviz.config.json": { modes: { gaurd: {} } } }, 'Did you mean "guard"?'],
])("%j fails the gate", (damage, words) => {
  const { put, doctor } = built();
  put(damage);
  expect(doctor("--gate")).toMatchObject({
    status: 1,
    failed: expect.arrayContaining([expect.stringContaining(words)]),
  });
});

test("what is one person's, or may be meant, only warns", () => {
  const { doctor } = built({
    ".claude/skills/ship/SKILL.md": skill,
    "home/.claude/skills/ship/SKILL.md": skill,
    "home/.claude/settings.json": { disableAllHooks: true },
    ".claude/settings.local.json": { disableAllHooks: false },
    ".gitignore": "node_modules\nhome\n/.claude/hooks",
  });
  const { status, lines } = doctor("--gate");
  expect(status).toBe(0);
  for (const words of ["personal skill ship", "git ignores .claude/hooks/nerviz.cjs"]) {
    expect(lines).toContainEqual(expect.stringMatching(`^warn.*${words}`));
  }
});

test.skipIf(process.platform === "win32").each([
  ["2.1.99", "fail"],
  ["2.1.200", "warn"],
  ["2.10.0", "pass"],
])("a client of version %s is a %s", (version, status) => {
  const { root, nervizWith } = built({ "bin/claude": `#!/bin/sh\necho "${version} (Claude Code)"` });
  chmodSync(join(root, "bin/claude"), 0o755);
  const { stdout } = nervizWith(
    { env: { PATH: join(root, "bin") + delimiter + process.env.PATH } },
    "doctor",
    "--json",
  );
  expect(JSON.parse(stdout).lines).toContainEqual(expect.objectContaining({ topic: "client", status }));
});

test("modes add lines and gates, and a hook with no rule to trip is still shown to run", () => {
  const { doctor } = built({
    "nerviz.config.json": { modes: { "./own.ts": {} } },
    "own.ts": `export default { name: "own", description: "test", hooks: {},
      doctor: () => [{ status: "warn", text: "Low on ink." }],
      commands: { own: { description: "test", gates: true, find: () => [{ rule: "ink", severity: "error", message: "No ink." }] } } };`,
  });
  expect(doctor()).toMatchObject({
    status: 0,
    failed: [],
    lines: expect.arrayContaining([
      "warn own: Low on ink.",
      "pass hook: The registered hook refused a broken payload.",
    ]),
  });
  expect(doctor("--gate")).toMatchObject({
    status: 1,
    failed: ["fail own: 1 error in the whole project.\nNo ink. [ink]"],
  });
});
