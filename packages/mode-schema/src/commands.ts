import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import type { CommandContext, Finding } from "@nerviz/core";
import { matchesGlobs } from "@nerviz/core";
import type { Checked } from "./check.js";
import { checkAll } from "./check-all.js";
import { type Fault, findingsIn } from "./fault.js";
import { checkConfig } from "./graph/config.js";
import { checkLinks } from "./graph/links.js";
import { checkClassed, checkClassRules, memberOf } from "./graph/members.js";
import { checkRuleIsLeaf, checkRulePaths } from "./graph/rules.js";
import type { Options } from "./options.js";

export async function inspect(context: CommandContext<Options>): Promise<Finding[]> {
  const isWanted = filterFor(context);
  const files = await context.files();
  const all = checkAll(files, context);
  const members = all.flatMap((file) => memberOf(file) ?? []);
  const inGraph = (file: Checked): Fault[] => {
    const member = memberOf(file);
    if (member)
      return [
        ...checkClassed(member, context),
        ...checkClassRules(member, context),
        ...checkLinks(file, context.root),
      ];
    if (file.kind !== "rule") return [];
    return [
      ...(matchesGlobs(file.path, context.options.aheadOfCode) ? [] : checkRulePaths(file, files)),
      ...checkRuleIsLeaf(file, members),
      ...checkLinks(file, context.root),
    ];
  };
  return [
    ...all
      .filter(({ path }) => isWanted(path))
      .flatMap((file) => findingsIn(file.path, [...file.faults, ...inGraph(file)])),
    ...checkConfig(members, context).filter(({ path = "" }) => isWanted(path)),
  ];
}

/** Not `context.files`, which leaves out what git ignores and what lies behind a link. */
function filterFor({
  operands,
  cwd,
  root,
  locate,
  wrongUsage,
}: CommandContext<Options>): (path: string) => boolean {
  const wanted = operands.flatMap((operand) => {
    const absolute = resolve(cwd, operand);
    if (!existsSync(absolute)) wrongUsage(`${operand} does not exist. Correct the path.`);
    const spellings = [relative(root, absolute).replaceAll("\\", "/"), locate(absolute).path];
    if (spellings.every((path) => /^(\.\.(\/|$)|\/|\w:)/.test(path)))
      wrongUsage(`${operand} is outside the project, ${root}.`);
    return spellings;
  });
  return (path) =>
    wanted.length === 0 || wanted.some((each) => each === "." || `${path}/`.startsWith(`${each}/`));
}
