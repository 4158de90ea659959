// What the Java Nerviz did, and this one will not do or does otherwise.
import { join } from "node:path";
import { parseFields, readText } from "@nerviz/basics";
import { listOf } from "@nerviz/basics/wording";
import { defaultSetup } from "@nerviz/hosts/setup";
import { globOfDenial } from "./globs.js";
import { AUDIT_FOLDER, BOUNDARIES_FILE, EXTENSIONS_FILE, type JavaProject } from "./source.js";

export const JAR = /ArchHook\.(jar|java)/;
const MOST_NAMED = 5;

const BUILT_IN = "this Nerviz has its own rules for that";
const NO_COUNTERPART = "there is no counterpart";
const CLASS_CHECKS = [
  "class_marker",
  "why_section",
  "universal_fields",
  "unfiltered_bash_marker",
  "executor_marker",
  "pattern_catalog_marker",
  "require_h1",
  "forbidden_values",
];

/** Keys of extensions.json, by why they stay behind. Any other key that is not converted has no counterpart. */
const KEYS: Readonly<Record<string, readonly string[]>> = {
  [BUILT_IN]: [
    "types",
    "forbidden_everywhere",
    "injections",
    "mcp",
    "compose",
    "doctor",
    "audit",
    "guard.bash_write_shapes",
    "guard.force_push",
    "settings.allowed",
    "tests.writer_agent_max_minutes",
  ],
  "the commands are detected; `commands` overrides them": ["build_tools"],
  "schema checks a class's sections and models only": ["skill_classes", "agent_classes"].flatMap((family) =>
    CLASS_CHECKS.map((key) => `${family}.${key}`),
  ),
};
const CONVERTED = ["skill_classes", "agent_classes", "guard", "settings", "tests", "subagent_context"];

export function leftoversOf(java: JavaProject, root: string, files: readonly string[]): string[] {
  const { extensions, denials, boundaries, has } = java;
  const isPresent = (path: string): boolean =>
    path.split(".").reduce<unknown>((data, key) => Object(data)[key], extensions) !== undefined;
  const known = [...CONVERTED, ...Object.values(KEYS).flat()];
  const byReason = {
    ...KEYS,
    [NO_COUNTERPART]: Object.keys(extensions).filter((key) => !known.includes(key)),
  };
  const mentions = files.filter(
    (file) =>
      /^\.(claude|github)\/|(CLAUDE|AGENTS)\.md$/.test(file) &&
      !file.startsWith(AUDIT_FOLDER) &&
      file !== EXTENSIONS_FILE &&
      !JAR.test(file) &&
      JAR.test(textToSearch(root, file)),
  );
  const groups: readonly (readonly [items: readonly string[], text: (list: string) => string])[] = [
    ...Object.entries(byReason).map(
      ([reason, keys]) =>
        [keys.filter(isPresent), (list: string) => `${list} in extensions.json: ${reason}.`] as const,
    ),
    [
      denials.filter((rule) => rule.startsWith("Read(") && !globOfDenial(rule)),
      (list) => `${list}: outside the project. The client still denies it.`,
    ],
    [
      boundaries.split(/\r?\n/).filter((line) => /^\s*[^#\s]/.test(line) && !/\S\s*\|\s*\S+\s*$/.test(line)),
      (list) => `${list} in ${BOUNDARIES_FILE}: no rule.`,
    ],
    [
      ["plan-limits.json", "pricing.json"].filter((name) => has(`${AUDIT_FOLDER}/${name}`)),
      (list) => `${list}: audit gives list prices; its \`prices\` overrides them.`,
    ],
    [
      mentions,
      (list) =>
        `${list}: the jar is still named there. Its \`schema\`, \`doctor\`, \`compose\` and \`audit\` are commands here too.`,
    ],
  ];
  return groups
    .filter(([items]) => items.length > 0)
    .map(([items, text]) => text(listOf(items, items === mentions ? MOST_NAMED : items.length)));
}

/** The jar's hook entries are the import's own to remove. */
function textToSearch(root: string, file: string): string {
  const text = readText(join(root, file)) ?? "";
  return file === defaultSetup.settings ? JSON.stringify({ ...parseFields(text), hooks: undefined }) : text;
}
