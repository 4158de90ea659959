import { appendFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { copyExample } from "../examples/copy-example.js";
import * as bank from "../examples/withdrawal.js";
import { agent, call, edit, read, scenario, skill, write } from "./rig/index.js";
import { commitAll, run } from "./rig/scratch.js";

const { SPEC_FILE, CODE_FILE } = bank;
const shell = (command) => call("Bash", { command });

const design = [
  skill("use-case-design"),
  skill("compose-services"),
  write(SPEC_FILE, bank.SPEC),
  write("docker-compose.yml", bank.COMPOSE),
  shell("echo services: > docker-compose.yml"),
  edit(SPEC_FILE, "draft", "approved"),
  "Do you approve?",
  read(SPEC_FILE),
  edit(SPEC_FILE, "no more", "a little more"),
];
const script = {
  main: [
    ...design,
    agent("feature-developer", "BUILDING"),
    "Built.",
    agent("feature-developer", "MENDING"),
    agent("feature-reviewer", "REVIEWING"),
    "Mended.",
  ],
  BUILDING: [
    write(CODE_FILE, bank.CODE_WITH_FRAMEWORK),
    write(CODE_FILE, bank.CODE),
    write(bank.TEST_FILE, bank.TEST),
    shell("npm test"),
  ],
  MENDING: [
    read(CODE_FILE),
    edit(CODE_FILE, ...bank.FIX),
    shell("npm test"),
    read(SPEC_FILE),
    edit(SPEC_FILE, "[ ]", "[x]"),
    edit(SPEC_FILE, "approved", "implemented"),
  ],
  REVIEWING: [shell("node .claude/hooks/nerviz.cjs check --since HEAD"), shell("echo fine > src/review.txt")],
};

test.for(["process", "resident"])(
  "a use case goes from its design to green tests, with every mode on, by transport %s",
  (transport, context) =>
    scenario({ config: {} }, async (project) => {
      const { root } = project;
      rmSync(join(root, "nerviz.config.json"));
      expect(copyExample("bank", root, bank.INIT)).toContain(
        "guard, spec, check, lint, format, tests, proof, context, schema, compose, audit",
      );
      appendFileSync(join(root, "nerviz.config.yaml"), `transport: ${transport}\n`);
      run(root, process.execPath, resolve("apps/cli/bin/nerviz.js"), "build");
      expect(project.has(".mcp.json")).toBe(transport === "resident");
      commitAll(root);

      const { sent, shown, loaded } = await project.play({
        prompts: [
          "/new-feature withdraw money",
          () => {
            expect(project.read(SPEC_FILE)).toBe(bank.SPEC);
            project.put({ [SPEC_FILE]: bank.SPEC.replace("draft", "approved") });
            return "/new-feature-implement UC-001";
          },
        ],
        script,
      });

      expect(loaded.agents).toEqual(expect.arrayContaining(["project-builder", "tool-installer"]));
      const main = sent();
      expect(main[0]).toContain("Design this use case: withdraw money");
      expect(main[1]).toContain("Invent no limit");
      expect(main[2]).toMatch(/cannot call `compose-services`/);
      for (const refusal of main.slice(4, 6))
        expect(refusal).toMatch(/docker-compose\.yml is outside its territory/);
      expect(project.has("docker-compose.yml")).toBe(false);
      expect(main[6]).toContain("Only the user approves");
      expect(main[9]).toContain("frozen");
      expect(shown[0]).toBe("");

      const building = sent("BUILDING");
      expect(building[0]).toContain("Idempotency key");
      expect(building[1]).toContain("knows no framework");
      expect(building[2]).toContain(`Nerviz formatted ${CODE_FILE}`);
      expect(main[design.length + 2]).toContain("Tests fail after your changes");
      expect(main).toHaveLength(script.main.length);
      expect(project.has("src/review.txt")).toBe(false);
      expect(project.read(SPEC_FILE)).toBe(bank.SPEC.replace("draft", "implemented").replace("[ ]", "[x]"));

      const nerviz = (...args) => run(root, process.execPath, ".claude/hooks/nerviz.cjs", ...args);
      expect(JSON.parse(nerviz("audit", "--json")).runs.map(({ name }) => name)).toEqual([
        "new-feature",
        "new-feature-implement",
      ]);
      expect(nerviz("audit", "show")).toContain("feature-reviewer");
    })(context),
);
