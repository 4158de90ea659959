// Completion for a JSON or YAML config. It is made for each project, so that it knows third parties' modes too.

import { join } from "node:path";
import { writeAtomically } from "@nerviz/basics";
import type { Mode } from "@nerviz/core";
import { WORK_FOLDER } from "@nerviz/core/engine";
import { ensureWorkFolder } from "@nerviz/runtime";
import { z } from "zod";
import type { Compiled } from "../compile.js";
import { ownSchemaOf } from "../modes/options.js";
import type { LoadedMode } from "../plan.js";
import { classesSchema, commonOptionsSchema, layerSchema } from "./schema.js";

export const JSON_SCHEMA_FILE: string = `${WORK_FOLDER}/config.schema.json`;

type JsonSchema = z.core.JSONSchema.BaseSchema;

export function writeJsonSchema(root: string, { configFile, modes }: Compiled): void {
  if (!/\.(json|ya?ml)$/.test(configFile ?? "")) return;
  ensureWorkFolder(root);
  writeAtomically(join(root, JSON_SCHEMA_FILE), `${JSON.stringify(jsonSchemaFor(modes), null, 2)}\n`);
}

export function jsonSchemaFor(modes: readonly Pick<LoadedMode, "key" | "exported">[]): JsonSchema {
  const layer = convert(layerSchema);
  const common = convert(commonOptionsSchema);
  const switchable = (options: JsonSchema, description?: string): JsonSchema => ({
    description,
    anyOf: [
      { ...options, properties: { ...options.properties, ...common.properties } },
      { type: "boolean" },
      { type: "null" },
    ],
  });
  const known = modes.map(({ key, exported }) => {
    const mode = exported as Mode;
    return [key, switchable(convert(ownSchemaOf(mode)), mode.description)];
  });
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    ...layer,
    properties: {
      ...layer.properties,
      classes: { anyOf: [convert(classesSchema), { type: "null" }] },
      modes: {
        type: "object",
        properties: Object.fromEntries(known),
        additionalProperties: switchable({ type: "object" }),
      },
    },
  };
}

function convert(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...converted } = z.toJSONSchema(schema, {
    target: "draft-7",
    io: "input",
    unrepresentable: "any",
    override({ jsonSchema }) {
      const { type, items } = jsonSchema as JsonSchema & { items?: JsonSchema };
      // Wherever a list of strings is taken, one string will do.
      if (type === "array" && items?.type === "string")
        Object.assign(jsonSchema, { type: ["array", "string"] });
    },
  });
  return converted;
}
