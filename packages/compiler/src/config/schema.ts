import { globProblem } from "@nerviz/core/engine";
import { SETUPS } from "@nerviz/hosts/setup";
import { z } from "zod";

const names = z.array(z.string().trim().min(1));
// People write a skill as they type it.
const skillName = (name: string): string => name.replace(/^\//, "");

export const actors = names.transform((list) => list.map(skillName));

export const globs = z.array(
  z.string().check(({ value, issues }) => {
    const problem = globProblem(value);
    if (problem) issues.push({ code: "custom", input: value, message: `${problem}.` });
  }),
);

const classSchema = z.strictObject({
  skills: actors.default([]),
  agents: names.default([]),
  writeAllow: globs.optional(),
  overrides: z.record(z.string().transform(skillName), z.strictObject({ writeAllow: globs })).default({}),
  cannotCall: names.default([]),
  sticky: z.boolean().default(false),
});

export const classesSchema = z.record(z.string(), classSchema).default({});

/** What each file must get right by itself. The rest is checked once the files are merged. */
export const layerSchema = z.strictObject({
  $schema: z.string().optional(),
  extends: names.default([]),
  locked: z.boolean().optional(),
  hosts: z
    .array(z.enum(SETUPS.map(({ id }) => id)))
    .min(1)
    .optional(),
  transport: z.enum(["process", "resident"]).optional(),
  classes: z.record(z.string(), z.unknown()).nullish(),
  modes: z.record(z.string(), z.union([z.boolean(), z.null(), z.undefined(), z.looseObject({})])).nullish(),
});

export const commonOptionsSchema = z.object({
  level: z.enum(["block", "warn"]).default("block"),
  for: names
    .min(1)
    .transform((list) => list.map(skillName))
    .optional(),
  timeoutSeconds: z.number().positive().max(86_400).optional(),
  maxBlocks: z.int().min(0).optional(),
});

export const COMMON_OPTIONS: readonly string[] = Object.keys(commonOptionsSchema.shape);
