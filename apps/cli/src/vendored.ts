// The CLI inside a vendored launcher: `node .claude/hooks/nerviz.cjs status`.

import type { Health } from "@nerviz/core";
import { health } from "@nerviz/core";
import type { Engine } from "@nerviz/core/engine";
import { setupsOf } from "@nerviz/hosts/setup";
import { liveEngine, type Rules } from "@nerviz/runtime";
import { PORTABLE_COMMANDS } from "./portable-commands.js";
import { runCli } from "./router.js";

const NEED_THE_COMPILER = ["init", "build", "import", "export", "blueprints", "create-mode", "uninstall"];

export function main(argv: readonly string[], rules: Rules): Promise<void> {
  const engine = liveEngine(rules);
  return runCli(argv, {
    own: PORTABLE_COMMANDS,
    project: { root: engine.root, open: async () => engine, checkBuild: async () => checkBuild(engine) },
    whyNot: async (name) =>
      NEED_THE_COMPILER.includes(name)
        ? `The vendored launcher cannot ${name}. Run \`nerviz ${name}\` from an install of Nerviz.`
        : undefined,
  });
}

function checkBuild({ plan, root }: Engine): Health[] {
  const lines = plan.notices.map(({ text, atEachPrompt }) =>
    (atEachPrompt ? health.fail : health.warn)(text),
  );
  const fix = "Restore it from git, or run `nerviz build` from an install of Nerviz.";
  for (const setup of setupsOf(plan)) {
    const events = setup.unregistered(plan, root).join(", ");
    if (events) lines.push(health.fail(`${setup.settings} is out of date for ${events}.`, fix));
  }
  const isCurrent = lines.every(({ status }) => status !== "fail");
  return isCurrent
    ? [...lines, health.pass("The vendored launcher and the settings are up to date.")]
    : lines;
}
