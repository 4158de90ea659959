// The files of the Java Nerviz, as far as they carry over.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { readText } from "@nerviz/basics";
import { ProjectError, readJsonFile } from "@nerviz/basics/problems";
import { defaultSetup } from "@nerviz/hosts/setup";
import { z } from "zod";

export const EXTENSIONS_FILE = ".claude/schemas/extensions.json";
export const BOUNDARIES_FILE = ".claude/forbidden-imports.txt";
export const AUDIT_FOLDER = ".claude/audit-usage";

const words = z.array(z.string());
const member = z.looseObject({
  write_allow: words.optional(),
  audited: z.boolean().optional(),
  pattern_catalog: z.boolean().optional(),
});
const javaClass = member.extend({
  skills: words.default([]),
  agents: words.default([]),
  design_phase: z.boolean().optional(),
  blocked_during_design: z.boolean().optional(),
  allowed_models: words.optional(),
  required_sections: words.default([]),
  overrides: z.record(z.string(), member).default({}),
});
const family = z.looseObject({
  universal_sections: words.default([]),
  classes: z.record(z.string(), javaClass).default({}),
});

const extensionsSchema = z.looseObject({
  skill_classes: family.prefault({}),
  agent_classes: family.prefault({}),
  guard: z
    .looseObject({
      use_cases_dir: z.string().optional(),
      frozen_statuses: words.default([]),
      frozen_exempt_basenames: words.default([]),
      status_transitions: z.record(z.string(), words).default({}),
      checklist_toggle_statuses: words.default([]),
      sweep_exempt: words.default([]),
      secret_paths: words.default([]),
    })
    .prefault({}),
  settings: z.looseObject({ blocked_plugins: words.default([]) }).prefault({}),
  tests: z.looseObject({ stop_maven_args: words.default([]) }).prefault({}),
  subagent_context: z
    .looseObject({
      file: z.string(),
      sections: words.default([]),
      header: z.string().optional(),
      pointer: z.string().optional(),
      max_chars: z.int().optional(),
    })
    .optional(),
});
const settingsSchema = z.looseObject({
  permissions: z.looseObject({ deny: words.default([]) }).prefault({}),
});
const composeGateSchema = z.looseObject({ exited: z.enum(["block", "warn"]).optional() });
const switches = z.record(z.string(), z.boolean()).default({});
const auditedSchema = z.looseObject({ skills: switches, agents: switches });

export type JavaClass = z.infer<typeof javaClass>;

export interface JavaProject {
  readonly extensions: z.infer<typeof extensionsSchema>;
  readonly boundaries: string;
  readonly denials: readonly string[];
  readonly exited: "block" | "warn" | undefined;
  readonly audited: z.infer<typeof auditedSchema>;
  has(path: string): boolean;
}

export function readJavaProject(root: string): JavaProject {
  const has = (path: string): boolean => existsSync(join(root, path));
  if (!has(EXTENSIONS_FILE) && !has(BOUNDARIES_FILE)) {
    throw new ProjectError(
      `${root} has no ${EXTENSIONS_FILE}, so it does not use the Java Nerviz. To start afresh: npx nerviz init`,
    );
  }
  const read = <Value>(name: string, schema: z.ZodType<Value>): Value => {
    const result = schema.safeParse(withoutComments(readJsonFile(root, name) ?? {}));
    if (result.success) return result.data;
    throw new ProjectError(
      ...result.error.issues.map(
        ({ path, message }) => `${name}: ${path.join(".")}: ${message}. Correct it, and try again.`,
      ),
    );
  };
  return {
    extensions: read(EXTENSIONS_FILE, extensionsSchema),
    boundaries: readText(join(root, BOUNDARIES_FILE)) ?? "",
    denials: read(defaultSetup.settings, settingsSchema).permissions.deny,
    exited: read(".claude/compose-gate.json", composeGateSchema).exited,
    audited: read(`${AUDIT_FOLDER}/audited.json`, auditedSchema),
    has,
  };
}

/** A key that starts with `$` is prose, at any depth. */
function withoutComments(data: unknown): unknown {
  return JSON.parse(JSON.stringify(data, (key, value) => (key.startsWith("$") ? undefined : value)));
}
