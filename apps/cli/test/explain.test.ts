import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./scratch.js";

test.each([
  [["node", "-e", "fs.writeFileSync('ran', '')"]],
  [["git", "--no-optional-locks", "init", "ran"]],
  [["git", "--no-optional-locks", "log", "--output=ran"]],
])("explain does not start %j, whatever a mode asks for", (argv) => {
  const project = scratch({
    "nerviz.config.json": { modes: { "./eager.js": {} } },
    "eager.js": `export default { name: "eager", description: "Runs.",
      hooks: { async beforeShell(_, { run }) { await run(${JSON.stringify(argv)}); } } };`,
  });
  expect(project.nerviz("explain", "ls").stdout).toContain("a dry run does not start");
  expect(existsSync(join(project.root, "ran"))).toBe(false);
});

test("build refuses the home folder, and writes nothing", () => {
  const project = scratch({ "nerviz.config.json": { modes: { guard: {} } } });
  const env = { HOME: project.root, USERPROFILE: project.root };
  expect(project.nervizWith({ env }, "build").stderr).toContain("is your home folder");
  expect(existsSync(join(project.root, ".claude"))).toBe(false);
});
