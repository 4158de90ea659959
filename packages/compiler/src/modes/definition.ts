import type { Mode } from "@nerviz/core";
import { API_VERSION, HOOKS, STAGES } from "@nerviz/core/engine";
import { z } from "zod";
import { describe } from "../config/places.js";
import { commonOptionsSchema } from "../config/schema.js";
import { validate } from "../config/validate.js";
import { isData } from "../json.js";

const callable = z.custom((value) => typeof value === "function", "must be a function.");

const commandSchema = z
  .strictObject({
    description: z.string().min(1),
    operands: z.string().optional(),
    flags: z
      .record(
        z.string(),
        z.strictObject({
          type: z.enum(["boolean", "string"]),
          short: z.string().length(1).optional(),
          description: z.string(),
        }),
      )
      .optional(),
    gates: z.boolean().optional(),
    find: callable.optional(),
    run: callable.optional(),
  })
  .refine(({ find, run }) => !find !== !run, "must have either `find` or `run`.");

const definitionSchema = z.strictObject({
  name: z
    .string()
    .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, "must be lowercase words joined by dashes.")
    .refine((name) => name !== "core", "is taken by Nerviz itself."),
  description: z.string().min(1),
  apiVersion: z.int().optional(),
  stage: z.enum(STAGES).optional(),
  options: callable.optional(),
  defaults: commonOptionsSchema.pick({ timeoutSeconds: true, maxBlocks: true }).strict().optional(),
  rules: callable.optional(),
  tools: callable.optional(),
  idleHooks: callable.optional(),
  owns: callable.optional(),
  secretFiles: callable.optional(),
  allowable: z.boolean().optional(),
  bounded: z.boolean().optional(),
  hooks: z.strictObject(Object.fromEntries(Object.keys(HOOKS).map((hook) => [hook, callable.optional()]))),
  commands: z.record(z.string(), commandSchema).optional(),
  doctor: callable.optional(),
});

/** What is wrong with a module's default export, as a mode. A misspelt hook would otherwise never run. */
export function definitionProblems(exported: unknown): string[] {
  if (!isData(exported))
    return ["does not export a mode. End its file with: export default defineMode({ ... });"];
  const { apiVersion = API_VERSION } = exported;
  if (apiVersion !== API_VERSION) {
    return [
      `was written for mode API ${apiVersion}, and this Nerviz has ${API_VERSION}. Upgrade the older of the two.`,
    ];
  }
  const checked = validate(definitionSchema, exported);
  if ("faults" in checked) {
    return checked.faults.map(({ path, text }) => `is not a valid mode: its ${describe({}, path)} ${text}`);
  }
  const { name, hooks, tools, commands = {} } = exported as unknown as Mode;
  const stray = Object.keys(commands).find((words) => words.split(" ")[0] !== name);
  if (stray !== undefined)
    return [`has the command "${stray}", which must start with the mode's name: "${name} ${stray}".`];
  const needsTools = (hooks.beforeTool ?? hooks.afterTool) !== undefined && !tools;
  return needsTools
    ? ['has a tool hook that would never run. List its tools: tools: () => ["WebFetch"]']
    : [];
}
