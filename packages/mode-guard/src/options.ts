import type { OptionsSchema, Rule } from "@nerviz/core";
import { commandProblem } from "@nerviz/shell/calls";

export const RULE_DEFAULTS = {
  "force-push": "block",
  "force-with-lease": "block",
  "delete-remote-branch": "block",
  "skip-git-hooks": "block",
  wipe: "block",
  "discard-work": "ask",
  "secret-read": "block",
  "secret-commit": "block",
  "self-protection": "ask",
  "drop-data": "ask",
  "delete-volume": "ask",
  "delete-cluster-resource": "ask",
  "destroy-infrastructure": "ask",
  "delete-cloud-resource": "ask",
  "delete-backup": "ask",
  "erase-disk": "ask",
  publish: "ask",
  "forge-admin": "ask",
} as const;

export type RuleId = keyof typeof RULE_DEFAULTS;
export type Severity = Rule["verdict"] | "off";

export interface DenyRule extends Rule {
  /** Commands, such as `npm install`. They are matched on parsed arguments, never on text. */
  readonly run?: readonly string[];
  /** Tool names, MCP included. `*` stands for any text. */
  readonly tool?: readonly string[];
  /** Arguments, or tool names, that make the call fine. */
  readonly unless?: readonly string[];
  /** Only for these classes, skills or agents. */
  readonly for?: readonly string[];
}

export interface ProtectRule extends Rule {
  readonly files: readonly string[];
  /** Refuses direct edits only, and lets the program that generates the files through. */
  readonly generated: boolean;
  /** Binds only the files that are committed, so that new ones may be added and worked on. */
  readonly existing?: boolean;
}

export interface FreezeRule {
  readonly folders: readonly string[];
  /** The name of the file, directly in such a folder, whose frontmatter has the `status`. */
  readonly spec: string;
  /** The statuses that freeze the folder. */
  readonly statuses: readonly string[];
  readonly transitions: Readonly<Record<string, readonly string[]>>;
  /** The statuses in which the spec's checklist may be ticked. */
  readonly tickWhile: readonly string[];
  /** Names of files, directly in the folder, that stay writable. */
  readonly exempt: readonly string[];
}

export interface Options {
  readonly rules: Readonly<Partial<Record<RuleId, Severity>>>;
  readonly deny: readonly DenyRule[];
  readonly protect: readonly ProtectRule[];
  /** Branches that take no commit. */
  readonly branches: readonly string[];
  /** Files that are not read. Left out, env files, keys and credential files, as far as they hold secrets. */
  readonly secrets?: readonly string[];
  /** `any` also refuses a command that reads such a file and shows nothing of it, as `source` does. */
  readonly secretReads: "shown" | "any";
  readonly unknownWrites: "allow" | "ask";
  readonly sweep: false | { readonly ignore: readonly string[] };
  readonly freeze: readonly FreezeRule[];
}

const FROZEN = ["approved", "implemented", "implemented-blocked"];
const TRANSITIONS = {
  approved: ["implemented", "implemented-blocked"],
  implemented: ["approved"],
  "implemented-blocked": ["approved"],
};

export const optionsSchema: OptionsSchema<Options> = (z, { globs, actors, rule }) => {
  const words = z.array(z.string().trim().min(1));
  const deny = rule("deny", {
    run: words.optional(),
    tool: words.optional(),
    unless: words.optional(),
    for: actors.optional(),
  })
    .refine(({ run, tool }) => run?.length || tool?.length, "must have a `run` or a `tool`.")
    .check(({ value, issues }) => {
      const message = value.run?.map(commandProblem).find(Boolean);
      if (message) issues.push({ code: "custom", input: value, path: ["run"], message });
    });
  const protect = rule("protect", {
    files: globs,
    generated: z.boolean().default(false),
    existing: z.boolean().optional(),
  });
  const freeze = z.object({
    folders: globs.default(["docs/use-cases/UC-*"]),
    spec: z.string().min(1).default("UC-*-spec.md"),
    statuses: words.default(FROZEN),
    transitions: z.record(z.string(), words).default(TRANSITIONS),
    tickWhile: words.default(FROZEN),
    exempt: words.default(["CHANGELOG.md"]),
  });
  return z.object({
    rules: z
      .partialRecord(z.enum(Object.keys(RULE_DEFAULTS) as RuleId[]), z.enum(["block", "ask", "warn", "off"]))
      .default({}),
    deny: z.array(deny).default([]),
    protect: z.array(protect).default([]),
    branches: words.default([]),
    secrets: globs.optional(),
    secretReads: z.enum(["shown", "any"]).default("shown"),
    unknownWrites: z.enum(["allow", "ask"]).default("allow"),
    sweep: z.union([z.literal(false), z.object({ ignore: globs.default([]) })]).default({ ignore: [] }),
    freeze: z.array(freeze).default([]),
  });
};
