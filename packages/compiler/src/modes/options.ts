import { digestOf, messageOf } from "@nerviz/basics";
import { suggest } from "@nerviz/basics/problems";
import type { HookName, ListedRule, Mode, Schemas } from "@nerviz/core";
import type { ModePlan, RulePlan } from "@nerviz/core/engine";
import { z } from "zod";
import { contentOf, expressions, rule } from "../config/rule-schema.js";
import { actors, COMMON_OPTIONS, commonOptionsSchema, globs } from "../config/schema.js";
import { type Fault, UNKNOWN_KEY, type Validated, validate } from "../config/validate.js";
import { type Data, isData } from "../json.js";

const DEFAULTS = { timeoutSeconds: 30, maxBlocks: 3 } as const;
const TOOL_HOOKS: readonly HookName[] = ["beforeTool", "afterTool"];
/** A misspelt option must be an error in every mode, whether or not its author thought of that. */
const strictZod = { ...z, object: z.strictObject } as unknown as typeof z;

export function planMode(mode: Mode, written: Data): Validated<ModePlan> {
  try {
    const common = validate(commonOptionsSchema, written);
    const named = new Set<string>();
    const own = parseOwnOptions(mode, written, named);
    if ("faults" in common || "faults" in own) {
      return { faults: [common, own].flatMap((each) => ("faults" in each ? each.faults : [])) };
    }
    const rules = mode.rules?.(own.value).map(planRule);
    const clash = rules?.find((one) => rules.some((other) => clashes(one, other)));
    if (clash)
      return {
        faults: [{ path: [], text: `has two different rules with the id "${clash.id}". Rename one.` }],
      };
    const tools = [mode.tools?.(own.value) ?? []].flat();
    const idle = [...(mode.idleHooks?.(own.value) ?? []), ...(tools.length > 0 ? [] : TOOL_HOOKS)];
    const hooks = (Object.keys(mode.hooks) as HookName[]).filter(
      (hook) => mode.hooks[hook] && !idle.includes(hook),
    );
    const { level, timeoutSeconds, maxBlocks } = common.value;
    const value: ModePlan = {
      name: mode.name,
      stage: mode.stage ?? "judge",
      hooks,
      tools,
      owns: mode.owns?.(own.value),
      secretFiles: mode.secretFiles?.(own.value),
      allowable: mode.allowable,
      rules,
      actors: [...named],
      options: own.value,
      level,
      for: common.value.for,
      timeoutSeconds: timeoutSeconds ?? mode.defaults?.timeoutSeconds ?? DEFAULTS.timeoutSeconds,
      maxBlocks: maxBlocks ?? mode.defaults?.maxBlocks ?? DEFAULTS.maxBlocks,
    };
    return { value };
  } catch (error) {
    return { faults: [{ path: [], text: `failed while its options were read: ${messageOf(error)}` }] };
  }
}

function planRule({ id, verdict, seenIn, ofClasses, isBrokenBy: _, ...content }: ListedRule): RulePlan {
  return { id, verdict, seenIn, ofClasses, digest: digestOf(contentOf(content)).slice(-8) };
}

/** Entries may share an id, but then the strictest verdict would hold for what the milder one covers. */
function clashes(one: RulePlan, other: RulePlan): boolean {
  return one.id === other.id && one.digest !== other.digest && one.verdict !== other.verdict;
}

/** The mode's own options, as it declares them. */
export function ownSchemaOf(mode: Mode, actorNames: z.ZodType = actors): z.ZodType {
  return (
    mode.options?.(strictZod, { globs, actors: actorNames, expressions, rule } as Schemas) ??
    z.strictObject({})
  );
}

/** `named` collects the actors that the options name. */
function parseOwnOptions(mode: Mode, written: Data, named: Set<string>): Validated<unknown> {
  const noted = actors.transform((names) => names.filter((name) => named.add(name)));
  const schema = ownSchemaOf(mode, noted);
  const declared = Object.keys((schema as Partial<z.ZodObject>).shape ?? {});
  const taken = declared.find((key) => COMMON_OPTIONS.includes(key));
  if (taken)
    return {
      faults: [{ path: [], text: `declares the option "${taken}", a name that Nerviz keeps for itself.` }],
    };

  const own = Object.entries(written).filter(([key]) => !COMMON_OPTIONS.includes(key));
  const checked = validate(schema, Object.fromEntries(own));
  if ("faults" in checked) return { faults: checked.faults.map((fault) => withCommonKeys(fault, declared)) };
  if (isJson(checked.value)) return checked;
  return {
    faults: [
      {
        path: [],
        text: "has options that are not plain JSON. Its schema must parse to strings, numbers, lists and objects.",
      },
    ],
  };
}

/** The mode's own schema does not know the common keys. */
function withCommonKeys(fault: Fault, declared: readonly string[]): Fault {
  const [key] = fault.path;
  if (typeof key !== "string" || !fault.text.startsWith(UNKNOWN_KEY) || fault.path.length > 1) return fault;
  return { ...fault, text: `${UNKNOWN_KEY} ${suggest(key, [...declared, ...COMMON_OPTIONS])}` };
}

function isJson(value: unknown): boolean {
  if (Array.isArray(value)) return value.every((each) => each !== undefined && isJson(each));
  if (isData(value)) return Object.values(value).every(isJson);
  return (
    value === undefined ||
    value === null ||
    Number.isFinite(value) ||
    ["string", "boolean"].includes(typeof value)
  );
}
