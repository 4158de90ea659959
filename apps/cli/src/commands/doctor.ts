import { join } from "node:path";
import { foldersUpFrom, isFile, messageOf } from "@nerviz/basics";
import { indented } from "@nerviz/basics/wording";
import type { Health } from "@nerviz/core";
import { health } from "@nerviz/core";
import { type Engine, withCliCommand } from "@nerviz/core/engine";
import { defaultSetup, setupsOf } from "@nerviz/hosts/setup";
import { currentPlatform } from "@nerviz/runtime";
import { type Command, type Commands, EXIT, JSON_FLAG, type Project } from "../command.js";
import { checkDrift } from "../doctor/drift.js";
import { checkUnnamed } from "../doctor/hosts.js";
import { checkMode } from "../doctor/modes.js";
import { checkHook } from "../doctor/probe.js";
import { checkGit, checkNode, outputOf } from "../doctor/programs.js";
import { printReport } from "../output.js";

const BLIND_SPOTS =
  "Nerviz cannot see a client that was started with --bare, nor a script's write to a file that git ignores.";

interface Line extends Health {
  /** What it is about: a part of the setup, or a mode. */
  readonly topic: string;
}

type Check = readonly [topic: string, run: () => Health[] | Promise<Health[]>];

const doctor: Command = {
  description: "Check that the rules really hold here, and say how to mend what does not.",
  flags: {
    gate: {
      type: "boolean",
      description: "For CI: check the whole project too, and exit 1 on any failed line.",
    },
    ...JSON_FLAG,
  },
  async run(invocation) {
    const gate = invocation.flags.gate === true;
    const opened = await invocation.project.open().catch((error) => health.fail(messageOf(error)));
    const lines: Line[] = [];
    for (const [topic, run] of checksFor(invocation.project, opened, gate)) {
      // One check that breaks must not hide the others.
      const results = await (async () => run())().catch((error) => [health.fail(messageOf(error))]);
      lines.push(...results.map((result) => ({ topic, ...result })));
    }
    const spelled = (report: { lines: readonly Line[] }): string =>
      withoutNpx(
        withCliCommand(textOf(report), "plan" in opened ? opened.plan : {}),
        invocation.project.root,
      );
    printReport({ version: 1, lines }, spelled, invocation);
    return gate && lines.some(({ status }) => status === "fail") ? EXIT.failed : EXIT.fine;
  },
};

export const commands: Commands = { doctor };

/** In a project that has no packages, `npx` would download whatever goes by our name. */
function withoutNpx(text: string, root: string): string {
  if (foldersUpFrom(root).some((folder) => isFile(join(folder, "package.json")))) return text;
  return text.replaceAll("npx nerviz", () => `node "${process.argv[1]}"`);
}

function checksFor({ root, checkBuild }: Project, opened: Engine | Health, gate: boolean): Check[] {
  const platform = currentPlatform();
  const setups = "plan" in opened ? setupsOf(opened.plan) : [defaultSetup];
  const ofSurroundings: Check[] = [
    ["node", checkNode],
    ["git", () => checkGit(root, setups)],
    ...Object.entries(
      setups.includes(defaultSetup)
        ? defaultSetup.doctor(root, platform, (...argv) => outputOf(root, ...argv))
        : {},
    ),
    ["export", () => checkDrift(root)],
  ];
  if (!("plan" in opened)) return [...ofSurroundings, ["config", () => [opened]]];
  const { modes } = opened.plan;
  const names = modes.map(({ name }) => name).join(", ");
  return [
    ...ofSurroundings,
    [
      "config",
      () => [
        names
          ? health.pass(`Modes that are on: ${names}`)
          : health.warn("No mode is on.", "Name one under `modes` in the config."),
      ],
    ],
    ["build", checkBuild],
    ...setups.map(
      (setup): Check => [setup === defaultSetup ? "hook" : setup.id, () => checkHook(setup, opened)],
    ),
    ["hosts", () => checkUnnamed(opened)],
    ...modes.map((mode): Check => [mode.name, () => checkMode(mode, opened, gate)]),
  ];
}

function textOf({ lines }: { readonly lines: readonly Line[] }): string {
  const width = Math.max(...lines.map(({ topic }) => topic.length)) + 2;
  const rows = lines.map(({ status, topic, text, fix }) => {
    const start = `${status === "pass" ? status : status.toUpperCase()}  ${topic.padEnd(width)}`;
    return start + indented([text, fix ?? []].flat().join("\n"), start.length).trimStart();
  });
  const count = (wanted: Health["status"]): number => lines.filter(({ status }) => status === wanted).length;
  return `${rows.join("\n")}\n\n${count("pass")} passed, ${count("warn")} warned, ${count("fail")} failed.\n${BLIND_SPOTS}`;
}
