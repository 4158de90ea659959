import { existsSync } from "node:fs";
import { isFile, readText } from "@nerviz/basics";
import { ProjectError, suggest } from "@nerviz/basics/problems";
import {
  type Blueprint,
  builtInBlueprints,
  builtInStacks,
  type Choice,
  detectPackage,
  detectStacks,
  type Kit,
  mentorKit,
  parseBlueprint,
  rolesMissingIn,
  type Stack,
  workflowKit,
} from "@nerviz/blueprints";
import { projectFiles, UsageError } from "@nerviz/runtime";
import type { Invocation } from "../command.js";
import { type Choices, nameOf, type Stamp } from "./stamp.js";

const PACKAGE_NAME = /^[\p{L}_][\p{L}\d_]*(\.[\p{L}_][\p{L}\d_]*)*$/u;

/** A flag comes first, then the last export's choice, then what the project shows. */
export async function chooseKit(
  root: string,
  flags: Invocation["flags"],
  stamp: Stamp | undefined,
): Promise<{ kit: Kit; choices: Choices }> {
  const withStarter = flags.starter === true;
  const name = flags.kit ?? (flags.blueprint ? undefined : stamp?.kit);
  // Switching kits would delete the first kit's files.
  if (stamp && name !== stamp.kit && (name ?? "mentor") === "mentor")
    throw new UsageError(
      `This folder holds the export of ${nameOf(stamp)}, and a folder takes one kit. Export to a different folder.`,
    );
  if (name !== undefined) {
    if (name !== "mentor")
      throw new UsageError(`"${name}" is no kit. Give --kit mentor, or --blueprint for an architecture.`);
    if (flags.blueprint || flags.stack || flags.package)
      throw new UsageError("The mentor kit takes no blueprint, stack or package.");
    return { kit: mentorKit({ withStarter }), choices: { kit: name } };
  }
  const choice = await choose(root, flags, stamp);
  const { blueprint, stack, basePackage } = choice;
  const missing = withStarter ? rolesMissingIn(blueprint) : [];
  if (missing.length > 0)
    throw new ProjectError(
      `${blueprint.id} has no place for the starter. List each of these under a layer's \`roles\`: ${missing.join(", ")}.`,
    );
  return {
    kit: workflowKit(choice, { withStarter }),
    choices: { blueprint: blueprint.id, stack: stack.id, package: basePackage },
  };
}

async function choose(root: string, flags: Invocation["flags"], stamp: Stamp | undefined): Promise<Choice> {
  const given = (name: string): string | undefined => flags[name]?.toString();
  const files = existsSync(root) ? await projectFiles(root) : [];
  const blueprint = blueprintNamed(given("blueprint") ?? stamp?.blueprint);
  const stack = stackNamed(given("stack") ?? stamp?.stack, files);
  if (!stack.defaultPackage) {
    if (given("package")) throw new UsageError(`${stack.name} has no base package. Leave --package out.`);
    return { blueprint, stack };
  }
  const stamped = stamp?.stack === stack.id ? stamp.package : undefined;
  const basePackage = given("package") ?? stamped ?? detectPackage(files, stack, blueprint);
  if (basePackage && PACKAGE_NAME.test(basePackage)) return { blueprint, stack, basePackage };
  const cause = basePackage ? `"${basePackage}" is no package name.` : "The sources share no base package.";
  throw new UsageError(
    `${cause} Name the one that holds the layers, as in --package ${stack.defaultPackage}`,
  );
}

export function blueprintNamed(name: string | undefined): Blueprint {
  const all = builtInBlueprints();
  const ids = all.map(({ id }) => id);
  if (!name) throw new UsageError(`Give --blueprint: ${ids.join(", ")}, or a file of your own.`);
  const builtIn = all.find(({ id }) => id === name);
  if (builtIn) return builtIn;
  if (!isFile(name)) {
    throw new UsageError(`"${name}" is neither a built-in blueprint nor a file. ${suggest(name, ids)}`);
  }
  const parsed = parseBlueprint(readText(name) ?? "");
  if ("problems" in parsed)
    throw new ProjectError(...parsed.problems.map((problem) => `${name}: ${problem}`));
  // The stamp holds only the id, so a later export would silently take the built-in one.
  if (ids.includes(parsed.id))
    throw new ProjectError(`${name}: id: "${parsed.id}" is built in. Give yours another.`);
  return parsed;
}

function stackNamed(name: string | undefined, files: readonly string[]): Stack {
  const all = builtInStacks();
  const ids = all.map(({ id }) => id);
  const [stack, ...others] = name === undefined ? detectStacks(files) : all.filter(({ id }) => id === name);
  if (stack && others.length === 0) return stack;
  if (name !== undefined) throw new UsageError(`"${name}" is no stack. ${suggest(name, ids)}`);
  throw new UsageError(
    `The project shows ${stack ? "several stacks" : "no stack"}. Give --stack: ${ids.join(", ")}.`,
  );
}
