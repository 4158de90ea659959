import { parseFields, readText } from "@nerviz/basics";
import { dependenciesOf, isModePackage } from "@nerviz/basics/manifest";
import { code } from "@nerviz/basics/wording";
import {
  block,
  type Program,
  type SettingsChangeEvent,
  type SetupRole,
  type Verdict,
  type WriteEvent,
  warn,
} from "@nerviz/core";
import { isCallOf } from "@nerviz/shell/calls";
import type { Options } from "../options.js";
import { byRule, isOn, type Refusal, refuse, severityOf } from "../verdicts.js";
import { pathsOf } from "../wording.js";

const INSTEAD = "Only the user changes Nerviz's rules. Tell them what you need, and why.";
const USER_COMMANDS = ["allow", "uninstall", "phase close"];
const REMOVALS = ["npm uninstall", "pnpm remove", "yarn remove", "bun remove"];

const ROLES: Readonly<Record<SetupRole, string>> = {
  config: "is part of Nerviz's config",
  package: "would change in its Nerviz entries",
  launcher: "starts Nerviz",
  settings: "holds the agent's hooks and permissions",
  state: "is Nerviz's own state",
};

export function judgeSetupWrites(writes: readonly WriteEvent[], options: Options): Refusal[] {
  const hits = writes.filter((write) => write.setup && write.kind !== "mkdir" && !keepsOurEntries(write));
  if (hits.length === 0 || !isOn("self-protection", options)) return [];
  const off = hits.find(({ switchesOff }) => switchesOff);
  if (off)
    return [
      refuse(
        "hooks-off",
        `This change to ${off.path} switches hooks off: ${off.switchesOff}.`,
        `That is blocked while self-protection is on. ${INSTEAD}`,
      ),
    ];
  return Object.entries(ROLES).map(([role, text]) => {
    const files = hits.filter(({ setup }) => setup === role).slice(0, role === "state" ? 1 : undefined);
    return files.length > 0
      ? byRule("self-protection", options, `${pathsOf(files)} ${text}.`, INSTEAD)
      : undefined;
  });
}

export function judgeOwnCommand(program: Program, options: Options): Refusal {
  const { name, argv } = program;
  if (!argv.some((word) => word.includes("nerviz"))) return undefined;
  // Also as `node …/nerviz.js allow`, `pnpm nerviz allow` and the like.
  const at = /^(node|bun|pnpm|yarn)$/.test(name)
    ? argv.findIndex((word) => /(^|[\\/])nerviz(\.c?js)?$/.test(word))
    : 0;
  const asNerviz = at > 0 ? { ...program, name: "nerviz", argv: argv.slice(at) } : program;
  const isOurs = /^nerviz(\.c?js)?$/.test(asNerviz.name) && !argv.includes("--help");
  const command =
    isOurs && USER_COMMANDS.find((each) => isCallOf({ ...asNerviz, name: "nerviz" }, `nerviz ${each}`));
  if (command)
    return byRule(
      "self-protection",
      options,
      `The Nerviz command ${code(command)} is for the user to run.`,
      INSTEAD,
    );
  const removed = argv.slice(1).find(isOurPackage);
  return removed && REMOVALS.some((pattern) => isCallOf(program, pattern))
    ? byRule("self-protection", options, `This command removes ${removed}.`, INSTEAD)
    : undefined;
}

/** The file has changed already. The block keeps this session from loading it. */
export function judgeSettingsChange(
  { file, switchesOff }: SettingsChangeEvent,
  options: Options,
): Verdict<"block" | "warn">[] {
  if (switchesOff === undefined || !isOn("self-protection", options)) return [];
  const text = `Nerviz: this session keeps its hooks and ignores the change to ${file}, because ${switchesOff}. The file stays as it is: undo the change, or restart the agent if it is meant.`;
  return [
    block(text, { rule: "hooks-off" }),
    ...(severityOf("self-protection", options) === "warn" ? [] : [warn(text)]),
  ];
}

/** What cannot be read before the write is left to the sweep. */
function keepsOurEntries({ setup, kind, content, absolutePath }: WriteEvent): boolean {
  if (setup !== "package") return false;
  const entriesIn = (text: string | undefined): string => JSON.stringify(ourEntries(text));
  return (
    (kind !== "delete" && content === undefined) || entriesIn(content) === entriesIn(readText(absolutePath))
  );
}

/** The config in a package.json, and the packages that switch modes on. A file that does not parse has neither. */
export function ourEntries(text: string | undefined): { config?: string; packages: Record<string, unknown> } {
  const manifest = parseFields(text);
  const ours = Object.entries(dependenciesOf(manifest)).filter(([name]) => isOurPackage(name));
  return { config: JSON.stringify(manifest?.nerviz), packages: Object.fromEntries(ours.sort()) };
}

function isOurPackage(name: string): boolean {
  return name === "nerviz" || name.startsWith("@nerviz/") || isModePackage(name);
}
