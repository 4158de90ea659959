// The CLI inside a vendored launcher: `node .claude/hooks/nerviz.cjs status`.

import { unregisteredEvents } from "@nerviz/compiler/portable";
import type { Health } from "@nerviz/core";
import { currentPlatform, type Runtime, SETTINGS_FILE } from "@nerviz/core/internal";
import { fail, pass, warn } from "./doctor/health.js";
import { PORTABLE_COMMANDS } from "./portable-commands.js";
import { runCli } from "./router.js";

const NEED_THE_COMPILER = ["init", "build", "import", "export", "blueprints", "create-mode", "uninstall"];

export function main(argv: readonly string[], vendored: Omit<Runtime, "platform">): Promise<void> {
  const runtime = { ...vendored, platform: currentPlatform() };
  return runCli(argv, {
    own: PORTABLE_COMMANDS,
    project: { root: runtime.root, open: async () => runtime, checkBuild: async () => checkBuild(runtime) },
    whyNot: async (name) =>
      NEED_THE_COMPILER.includes(name)
        ? `The vendored launcher cannot ${name}. Run \`nerviz ${name}\` from an install of Nerviz.`
        : undefined,
  });
}

function checkBuild({ plan, root }: Runtime): Health[] {
  const events = unregisteredEvents(plan, root).join(", ");
  const lines = plan.notices.map(({ text, atEachPrompt }) => (atEachPrompt ? fail : warn)(text));
  const fix = "Restore it from git, or run `nerviz build` from an install of Nerviz.";
  if (events) lines.push(fail(`${SETTINGS_FILE} is out of date for ${events}.`, fix));
  const isCurrent = lines.every(({ status }) => status !== "fail");
  return isCurrent ? [...lines, pass("The vendored launcher and the settings are up to date.")] : lines;
}
