// The CLI inside a vendored launcher: `node .claude/hooks/nerviz.cjs status`.

import { createRequire } from "node:module";
import { join } from "node:path";
import { runInThisContext } from "node:vm";
import { ProjectError } from "@nerviz/basics/problems";
import type { Health } from "@nerviz/core";
import { health } from "@nerviz/core";
import type { Engine } from "@nerviz/core/engine";
import { defaultSetup, setupsOf } from "@nerviz/hosts/setup";
import { liveEngine, type Rules } from "@nerviz/runtime";
import { chunkIn, linkChunks, modeLoader, vendoredIn } from "@nerviz/runtime/cache";
import { inProject } from "@nerviz/runtime/personal";
import { PORTABLE_COMMANDS } from "./portable-commands.js";
import { runCli } from "./router.js";

const NEED_THE_COMPILER = ["init", "build", "import", "export", "blueprints", "create-mode", "uninstall"];

export function main(argv: readonly string[], given: Rules): Promise<void> {
  const rules = given.plan.isPersonal ? inProject(given) : given;
  const engine = liveEngine(rules);
  return runCli(argv, {
    own: PORTABLE_COMMANDS,
    project: {
      root: engine.root,
      stateRoot: rules.stateRoot ?? engine.root,
      open: async () => engine,
      openWith: async (versions) =>
        versions.has(defaultSetup.launcher)
          ? engineIn(versions.get(defaultSetup.launcher), engine.root)
          : engine,
      checkBuild: async () => checkBuild(engine),
    },
    whyNot: async (name) =>
      NEED_THE_COMPILER.includes(name)
        ? `The vendored launcher cannot ${name}. Run \`nerviz ${name}\` from an install of Nerviz.`
        : undefined,
  });
}

/** Another version of the launcher brings its own rules and modes. */
function engineIn(launcher: string | undefined, root: string): Engine | undefined {
  if (launcher === undefined) return undefined;
  const vendored = vendoredIn(launcher);
  if (!vendored)
    throw new ProjectError(
      "The base's launcher is not vendored, so its rules need an install of Nerviz. Run `nerviz ci` from one.",
    );
  const bundle = linkChunks(
    vendored.entry,
    (name) => runInThisContext(chunkIn(launcher, name)),
    createRequire(join(root, defaultSetup.launcher)),
  );
  return liveEngine({ root, plan: vendored.plan, loadMode: modeLoader(bundle, vendored.plan) });
}

function checkBuild({ plan, root }: Engine): Health[] {
  const lines = plan.notices.map(({ text, atEachPrompt }) =>
    (atEachPrompt ? health.fail : health.warn)(text),
  );
  const fix = "Restore it from git, or run `nerviz build` from an install of Nerviz.";
  for (const setup of setupsOf(plan)) {
    const events = setup.unregistered(plan, root).join(", ");
    if (events)
      lines.push(
        health.fail(`${setup.settings} is out of date: it lacks Nerviz's entries for ${events}.`, fix),
      );
  }
  const isCurrent = lines.every(({ status }) => status !== "fail");
  return isCurrent
    ? [...lines, health.pass("The vendored launcher and the settings are up to date.")]
    : lines;
}
