// `init --user` in the real client.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../packages/testing/src/files.js";
import { call, scenario } from "./rig/index.js";
import { run } from "./rig/scratch.js";

const SETTINGS = '{\n\t"theme": "dark"\n}';
const shared = { id: "shared", run: "touch shared" };
const touching = (...names) => ({
  prompts: ["Go"],
  script: { main: names.map((name) => call("Bash", { command: `touch ${name}` })) },
});

function personalIn(root) {
  const home = join(root, "../home");
  const nerviz = (...args) => {
    const env = { PATH: process.env.PATH, HOME: home };
    expect(
      spawnSync(process.execPath, [resolve("apps/cli/bin/nerviz.js"), ...args], {
        cwd: root,
        env,
        encoding: "utf8",
      }),
    ).toMatchObject({ status: 0, stderr: "" });
  };
  writeFiles(home, { ".claude/settings.json": SETTINGS });
  nerviz("init", "--user");
  writeFiles(home, {
    ".config/nerviz/nerviz.config.yaml": {
      modes: { guard: { deny: [shared, { id: "mine", run: "touch mine" }] } },
    },
  });
  nerviz("build", "--user");
  return { home, nerviz };
}

test(
  "they hold in a project with no Nerviz, leave nothing in it, and give the settings back",
  scenario({ config: { modes: {} }, files: { "docs/a.md": "" } }, async ({ root, play, has }) => {
    const { home, nerviz } = personalIn(root);
    for (const name of [".claude", ".nerviz", "nerviz.config.json"])
      rmSync(join(root, name), { recursive: true, force: true });
    const { sent } = await play(touching("mine", "fine"), "docs");
    expect(["docs/mine", "docs/fine", ".nerviz"].map(has)).toEqual([false, true, false]);

    const [, launcher, code] = /node (\S+nerviz\.cjs) allow (\w{8})/.exec(sent()[1]);
    expect(run(root, process.execPath, launcher, "allow", code)).toContain("touch mine");
    nerviz("uninstall", "--user");
    expect(readFileSync(join(home, ".claude/settings.json"), "utf8")).toBe(SETTINGS);
    expect(existsSync(join(home, ".config/nerviz/nerviz.config.yaml"))).toBe(true);
  }),
);

test(
  "beside a project's own Nerviz, each rule is judged once",
  scenario({ config: { modes: { guard: { deny: [shared] } } } }, async ({ root, play, has }) => {
    const { home } = personalIn(root);
    await play(touching("shared", "mine", "fine"));
    expect(["shared", "mine", "fine"].map(has)).toEqual([false, false, true]);
    const firedBy = (launcher) =>
      JSON.parse(run(root, process.execPath, launcher, "rules", "--json")).rules.flatMap(({ id, fired }) =>
        fired ? id : [],
      );
    expect(firedBy(resolve("apps/cli/bin/nerviz.js"))).toEqual(["shared"]);
    expect(firedBy(join(home, ".config/nerviz/.claude/hooks/nerviz.cjs"))).toEqual(["mine"]);
  }),
);
