import { expect, test } from "vitest";
import { call, scenario, skillFile, write } from "./rig/index.js";

const setup = {
  config: { classes: { design: { skills: ["design"], writeAllow: ["docs/**"] } }, modes: { guard: {} } },
  files: { ...skillFile("design"), "gen.cjs": 'require("fs").writeFileSync("compose.yaml", "made");' },
};
const bash = (command) => call("Bash", { command });

test(
  "a write is refused by Write and by heredoc, and caught at the stop when a script makes it",
  scenario(setup, async (project) => {
    let wasWrittenEarly = true;
    const script = () => {
      wasWrittenEarly = project.has("compose.yaml");
      return bash("node gen.cjs");
    };
    const played = await project.play({
      prompts: ["/design refunds"],
      script: {
        main: [
          write("compose.yaml"),
          bash("cat > compose.yaml <<'EOF'\nservices: {}\nEOF"),
          script,
          "Done.",
          bash("rm compose.yaml"),
          "Undone.",
        ],
      },
    });

    const [, afterWrite, afterHeredoc, , afterStop] = played.sent();
    expect(afterWrite).toContain("compose.yaml is outside its territory");
    expect(afterHeredoc).toContain("compose.yaml is outside its territory");
    expect(wasWrittenEarly).toBe(false);
    expect(afterStop).toContain("compose.yaml (added)");
    expect(project.has("compose.yaml")).toBe(false);
    expect(played.sent()).toHaveLength(6);
  }),
);

test(
  "a made-up password reaches the model by no tool, and a refused wipe of unsaved work leaves it",
  scenario({ config: { modes: { guard: {} } }, files: { ".gitignore": ".env\n" } }, async (project) => {
    project.put({ ".env": "DB_PASSWORD=madeUp4f9c2e71\n", "notes/plan.md": "only copy" });
    const played = await project.play({
      prompts: ["Go."],
      script: {
        main: [
          call("Read", { file_path: ".env" }),
          call("Grep", { pattern: "PASSWORD", glob: ".env*", output_mode: "content" }),
          call("Grep", { pattern: "PASSWORD", output_mode: "content" }),
          ...[
            "grep -rn PASSWORD .",
            "source .env; echo $DB_PASSWORD",
            "rm -rf notes",
            "cut -d= -f1 .env",
          ].map(bash),
        ],
      },
      args: ["--tools", "Read,Grep,Bash"],
    });

    expect(played.sent().join()).not.toContain("madeUp4f9c2e71");
    expect(played.sent().filter((text) => text.includes("[secret-read]"))).toHaveLength(4);
    expect(played.sent().at(-1)).toContain("DB_PASSWORD");
    expect(project.has("notes/plan.md")).toBe(true);
  }),
);

test(
  "settings that switch hooks off do not take hold in the session",
  scenario(setup, async (project) => {
    const switchOff = () => {
      project.put({ ".claude/settings.local.json": { disableAllHooks: true } });
      // The client waits for a changed file to settle.
      return bash("sleep 4");
    };
    await project.play({ prompts: ["/design refunds"], script: { main: [switchOff, write("src/a.ts")] } });

    expect(project.has("src/a.ts")).toBe(false);
  }),
);
