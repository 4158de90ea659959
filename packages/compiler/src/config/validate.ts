import { suggest } from "@nerviz/basics/problems";
import { shortened } from "@nerviz/basics/wording";
import type { z } from "zod";
import { isData } from "../json.js";
import type { Path } from "./places.js";

type Issue = z.core.$ZodIssue;

export interface Fault {
  readonly path: Path;
  /** The rest of a sentence that starts with the path. */
  readonly text: string;
}

export type Validated<Value> = { readonly value: Value } | { readonly faults: readonly Fault[] };

export const UNKNOWN_KEY = "is not a known key.";

const KINDS: Readonly<Record<string, string>> = {
  array: "a list",
  boolean: "true or false",
  int: "a whole number",
  number: "a number",
  object: "an object",
  record: "an object",
  string: "a string",
};

/** Parses with zod, takes one string wherever a list is wanted, and words what is wrong for a person. */
export function validate<Value>(schema: z.ZodType<Value>, input: unknown): Validated<Value> {
  const result = schema.safeParse(input, { error: wording, reportInput: true });
  if (result.success) return { value: result.data };
  const issues = result.error.issues.flatMap(innermost);
  const lone = issues.find(
    (issue) => issue.code === "invalid_type" && issue.expected === "array" && isLone(issue),
  );
  if (lone) return validate(schema, replaced(input, lone.path, [lone.input]));
  return { faults: issues.flatMap(faultsOf) };

  function isLone({ path, input: given }: Issue): boolean {
    // Not twice at one place: a list of lists would otherwise be wrapped for ever.
    return typeof given === "string" && path.at(-1) !== 0 && valueAt(input, path) === given;
  }
}

function wording(issue: z.core.$ZodRawIssue): string | undefined {
  const given = JSON.stringify(issue.input) ?? `a ${typeof issue.input}`;
  const instead = `, but is ${shortened(given, 60)}.`;
  switch (issue.code) {
    case "invalid_type": {
      const kind = KINDS[issue.expected] ?? issue.expected;
      return issue.input === undefined ? `is missing. It must be ${kind}.` : `must be ${kind}${instead}`;
    }
    case "invalid_value":
      return `must be ${issue.values.map((value) => JSON.stringify(value)).join(" or ")}${instead}`;
    case "too_small":
      if (issue.origin !== "number") return issue.minimum === 1 ? "must not be empty." : undefined;
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${instead}`;
    case "too_big":
      return issue.origin === "number" ? `must be at most ${issue.maximum}${instead}` : undefined;
    case "unrecognized_keys":
      // Only here is the schema at hand, so its keys travel in the message.
      return JSON.stringify(keysOf(issue.inst));
    default:
      return undefined;
  }
}

function keysOf(schema: unknown): string[] {
  const { shape, keyType } =
    (schema as { def?: { shape?: object; keyType?: { options?: string[] } } }).def ?? {};
  return keyType?.options ?? Object.keys(shape ?? {});
}

/** Of a union's branches, the one that the input was meant for: the first that fits it in kind. */
function innermost(issue: Issue): Issue[] {
  if (issue.code !== "invalid_union") return [issue];
  const fitsInKind = (branch: Issue[]): boolean =>
    branch.every(
      ({ path, code }) => path.length > 0 || (code !== "invalid_type" && code !== "invalid_value"),
    );
  const branch = issue.errors.find(fitsInKind) ?? issue.errors.at(-1) ?? [];
  if (branch.length === 0) return [issue];
  return branch.flatMap((inner) => innermost({ ...inner, path: [...issue.path, ...inner.path] }));
}

function faultsOf(issue: Issue): Fault[] {
  if (issue.code !== "unrecognized_keys") {
    return [
      {
        path: issue.path,
        text: /^[a-z]/.test(issue.message) ? issue.message : `is not valid: ${issue.message}`,
      },
    ];
  }
  const known: string[] = issue.message.startsWith("[") ? JSON.parse(issue.message) : [];
  return issue.keys.map((key) => ({
    path: [...issue.path, key],
    text: `${UNKNOWN_KEY} ${suggest(key, known)}`,
  }));
}

function valueAt(data: unknown, path: Path): unknown {
  return path.reduce((container, key) => (container ? Reflect.get(Object(container), key) : undefined), data);
}

function replaced(data: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const copy = Array.isArray(data) ? [...data] : { ...(isData(data) && data) };
  return Object.assign(copy, { [key]: replaced(Reflect.get(copy, key), rest, value) });
}
