import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { builtInBlueprints, builtInStacks } from "@nerviz/blueprints";
import { expect, test } from "vitest";
import { needs } from "../../../packages/toolchains/test/projects.js";
import { scratch } from "./scratch.js";

const STARTER = ["export", ".", "--starter", "--blueprint"];
const all = builtInBlueprints().flatMap(({ id }) => builtInStacks().map((stack) => [id, stack.id]));

test.for(all)("the starter of %s for %s breaks none of its own rules", ([blueprint, stack]) => {
  const project = scratch();
  project.remove("package.json");
  expect(project.nerviz(...STARTER, blueprint, "--stack", stack).status).toBe(0);
  for (const command of ["check", "schema"])
    expect(JSON.parse(project.nerviz(command, "--json").stdout).findings).toEqual([]);
});

test.for(builtInStacks())(
  "for $id, the workflow and the Compose file are valid, and the first commit passes",
  ({ id }, context) => {
    needs(context, "actionlint");
    const project = scratch();
    project.nerviz(...STARTER, "clean", "--stack", id);
    execFileSync("actionlint", [], { cwd: project.root });
    project.git("add", "--all");
    expect(project.nerviz("ci", "--staged")).toMatchObject({
      status: 0,
      stdout: expect.not.stringContaining("error"),
    });
    expect(
      JSON.parse(project.nerviz("compose", "--json").stdout).findings.filter(
        ({ severity }) => severity === "error",
      ),
    ).toEqual([]);
  },
);

test("a starter joins what a project has, and is the user's from then on", () => {
  const project = scratch({
    "package.json": { name: "shop", scripts: { lint: "mine" } },
    "README.md": "Mine.\n",
  });
  expect(project.nerviz(...STARTER, "hexagonal").stdout).toContain("Kept README.md: it is your own");
  expect(JSON.parse(project.read("package.json"))).toMatchObject({
    name: "shop",
    scripts: { lint: "mine", test: "vitest run" },
  });
  expect(project.read(".gitignore")).toBe("node_modules\ndist\n.env\n");
  project.remove("src");
  project.nerviz("export", ".");
  expect(existsSync(join(project.root, "src"))).toBe(false);

  expect(project.run(process.execPath, [".claude/skills/init-project/copy-starter.mjs"]).stdout).toContain(
    "Kept README.md",
  );
  expect(project.read("src/domain/account.ts")).toBe(
    project.read(".claude/exemplars/src/domain/account.ts.txt"),
  );
});

test("a blueprint with no roles is told what the starter needs", () => {
  const layers = { core: { holds: "Rules", roles: ["domain"] }, shell: { holds: "I/O" } };
  const project = scratch({ "mine.json": { id: "mine", summary: "Two.", chooseWhen: "Now.", layers } });
  expect(project.nerviz(...STARTER, "mine.json")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("`roles`: shared, events"),
  });
});
