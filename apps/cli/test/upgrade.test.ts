// first-release.json is a project as the first release left it: in the middle of a phase, with one refused call.

import { expect, test } from "vitest";
import stored from "./first-release.json" with { type: "json" };
import { scratch } from "./scratch.js";

test("an upgrade keeps the phase, an allow code, the ledger and the committed launcher", () => {
  const project = scratch();
  const restored = (text) =>
    text
      .replaceAll("<root>", project.root.replaceAll("\\", "/"))
      .replace(/(?<=^\{"version":1,"at":)\d+(?=,"call")/, Date.now());
  project.put(Object.fromEntries(Object.entries(stored).map(([name, text]) => [name, restored(text)])));
  const call = (tool_name, tool_input) =>
    project.hook(
      JSON.stringify({ session_id: "s1", cwd: "/", hook_event_name: "PreToolUse", tool_name, tool_input }),
    );
  const write = (path) => call("Write", { file_path: `${project.root}/${path}`, content: "" });

  expect(write("src/a.ts")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("outside its territory"),
  });
  expect(write("docs/a.md").status).toBe(0);
  expect(project.nerviz("allow", "248b2e83").stdout).toContain("git push --force");
  expect([1, 2].map(() => call("Bash", { command: "git push --force" }).status)).toEqual([0, 2]);
  expect(JSON.parse(project.nerviz("audit", "--json").stdout)).toMatchObject({
    runs: [{ name: "design", counts: { refusal: 3 } }],
    warnings: [],
  });
  expect(project.read(".claude/hooks/nerviz.cjs")).toBe(stored[".claude/hooks/nerviz.cjs"]);
  expect(project.nerviz("uninstall").status).toBe(0);
});
