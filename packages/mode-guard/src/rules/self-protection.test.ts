import { join } from "node:path";
import { scenario } from "@nerviz/testing";
import { test } from "vitest";
import guard from "../index.js";

const manifest = { name: "app", devDependencies: { nerviz: "1", vitest: "4" } };
const entry = [
  { hooks: [{ type: "command", command: "node", args: ["${CLAUDE_PROJECT_DIR}/.claude/hooks/nerviz.cjs"] }] },
];
const events =
  "ConfigChange PostToolUse PostToolUseFailure PreToolUse SessionStart Stop SubagentStart SubagentStop UserPromptExpansion UserPromptSubmit";
const settings = { hooks: Object.fromEntries(events.split(" ").map((event) => [event, entry])) };
const files = {
  "package.json": manifest,
  "nerviz.config.json": { modes: {} },
  ".claude/settings.json": settings,
};
const project = { modes: [guard], files };

test(
  "Nerviz's own files and commands are the user's",
  scenario(project, async (session) => {
    await session.prompt("Go.");
    for (const path of [
      "nerviz.config.json",
      "nerviz.local.ts",
      ".claude/hooks/nerviz.cjs",
      ".nerviz/state/x",
      "../home/.claude/settings.json",
    ]) {
      await session.write(path, "{}").asks("[self-protection]");
    }
    for (const command of [
      "rm -r .nerviz",
      "mv nerviz.config.json /tmp",
      "pnpm exec nerviz phase close",
      "pnpm nerviz allow 1",
      "node node_modules/.bin/nerviz uninstall",
      "npm rm @nerviz/mode-guard",
    ]) {
      await session.shell(command).asks("[self-protection]");
    }
    await session
      .shell(
        "npx nerviz build; npx nerviz allow --help; cat nerviz.config.json; npm rm vitest; echo nerviz allow",
      )
      .passes();
  }),
);

test(
  "in package.json only Nerviz's entries count",
  scenario(project, async (session) => {
    await session.edit("package.json", '"vitest": "4"', '"vitest": "5"').passes();
    await session.edit("package.json", '"nerviz": "1",', "").asks("Nerviz entries");
    await session.edit("package.json", '"name"', '"nerviz": {}, "name"').asks("Nerviz entries");
  }),
);

test(
  "a settings change that switches hooks off is refused, before the write and after it",
  scenario(project, async (session) => {
    await session.write(".claude/settings.json", JSON.stringify({ ...settings, model: "opus" })).asks();
    await session
      .write(".claude/settings.json", JSON.stringify({ hooks: { ...settings.hooks, Stop: [] } }))
      .blocks("Stop");
    await session
      .shell(`echo '{"disableAllHooks":true}' > .claude/settings.local.json`)
      .blocks("disableAllHooks");
    await session
      .write(".claude/settings.local.json", JSON.stringify(settings))
      .blocks("replaces the real one");
    await session
      .write(".claude/settings.json", JSON.stringify(settings).replace('"type"', '"async":true,"type"'))
      .blocks('"async"');
    await session.shell("rm -r .claude").blocks("switches hooks off");

    const file_path = join(session.root, ".claude/settings.local.json");
    session.put({ [file_path]: { model: "opus" } });
    await session.send("ConfigChange", { file_path }).passes();
    session.put({ [file_path]: { disableAllHooks: true } });
    await session.send("ConfigChange", { file_path }).blocks("disableAllHooks");
  }),
);

test(
  "the sweep sees a script change the config, but not a formatter or an install",
  scenario(project, async (session) => {
    await session.prompt("Go.");
    const installed = { devDependencies: { ...manifest.devDependencies, "@nerviz/mode-tests": "1" } };
    await session.shell("make", () =>
      session.put({ "nerviz.config.json": '{"modes":{}}', "package.json": installed }),
    );
    await session.stop().passes();
    await session.shell("make", () => session.put({ "nerviz.local.json": { modes: { guard: false } } }));
    await session.stop().blocks("nerviz.local.json");
  }),
);
