import type { OptionsSchema } from "@nerviz/core";

export const RULES = [
  "exited",
  "restarting",
  "unhealthy",
  "port-taken",
  "port-clash",
  "advertised-address",
  "image-tag",
  "app-default",
  "invalid-file",
  "unchecked",
] as const;

export type Rule = (typeof RULES)[number];

/** Left out, a key stands for all. */
export interface IgnoreRule {
  readonly rule?: readonly Rule[];
  readonly service?: readonly string[];
}

export interface Options {
  /** For a service that crashed or is dead. */
  readonly exited: "block" | "warn";
  /** From the project root, merged in order as by `docker compose -f`. Left out, what Compose finds there. */
  readonly files?: readonly string[];
  readonly ignore: readonly IgnoreRule[];
}

export const optionsSchema: OptionsSchema<Options> = (z) => {
  const words = z.array(z.string().trim().min(1)).min(1);
  const ignore = z
    .object({ rule: z.array(z.enum(RULES)).optional(), service: words.optional() })
    .refine(({ rule, service }) => rule ?? service, "must have a `rule` or a `service`.");
  return z.object({
    exited: z.enum(["block", "warn"]).default("block"),
    files: words.optional(),
    ignore: z.array(ignore).default([]),
  });
};
