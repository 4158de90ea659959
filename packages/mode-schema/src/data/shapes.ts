// What a value must look like. Each schema's error is what it expects, and no message names a value.
import * as z from "zod/mini";
import { error, type Fault } from "../fault.js";
import type { Field } from "./field.js";
import { strangeKey, type Vocabulary } from "./spelling.js";

export type Shape = z.ZodMiniType;
export type Members = Readonly<Record<string, Shape>>;
type Rules = Vocabulary & { readonly required?: readonly string[] };

/** The expectations that a value of each type meets in type, so that its type is not the cause. */
const RIGHT_TYPE: Readonly<Record<string, RegExp>> = {
  string: /^a (string|path|name)/,
  number: /number/,
  list: /a list/,
};

export const anything: Shape = z.unknown();
export const text: Shape = z.string("a string");
export const filledText: Shape = matching(/\S/, "a string that is not empty");
export const flag: Shape = z.boolean("true or false");
export const number: Shape = z.number("a number");
export const texts: Shape = z.array(text, "a list of strings");
export const anyObject: Shape = mapOf(anything);

export function matching(pattern: RegExp, expected: string): Shape {
  return z.string(expected).check(z.regex(pattern, expected));
}

export function oneOf(...values: readonly string[]): Shape {
  return z.enum(values, `one of ${values.join(", ")}`);
}

export function mapOf(member: Shape): Shape {
  return z.record(z.string(), member, "an object");
}

export function object(members: Members, { required = [], ...vocabulary }: Rules = {}): Shape {
  const shape = Object.entries(members).map(([key, each]) => [
    key,
    required.includes(key) ? each : z.optional(each),
  ]);
  // Only here are the known keys at hand, so they travel in the message.
  const keys = (): string => JSON.stringify([Object.keys(members), vocabulary]);
  return z.strictObject(Object.fromEntries(shape), {
    error: ({ code }) => (code === "unrecognized_keys" ? keys() : "an object"),
  });
}

/** Members of one shape, named in one string. */
export function each(keys: string, shape: Shape): Members {
  return Object.fromEntries(
    keys
      .trim()
      .split(/\s+/)
      .map((key) => [key, shape]),
  );
}

export function faultsOf(shape: Shape, field: Field): Fault[] {
  return (shape.safeParse(field.value).error?.issues ?? []).flatMap((issue) => faultsIn(issue, field));
}

function faultsIn(issue: z.core.$ZodIssue, start: Field): Fault[] {
  const [holder, field] = [start.at(issue.path.slice(0, -1)), start.at(issue.path)];
  if (issue.code === "unrecognized_keys") {
    const [known, vocabulary] = JSON.parse(issue.message);
    return issue.keys.flatMap((key) => strangeKey(field.get(key), field, known, vocabulary));
  }
  // Of a union's branches, the one that the value fits in kind.
  const inner =
    issue.code === "invalid_union" &&
    issue.errors.find((branch) =>
      branch.every(({ path, code }) => path.length > 0 || code !== "invalid_type"),
    );
  if (inner) return inner.flatMap((each) => faultsIn(each, field));
  if (!field.exists) return [missing(holder, field.key)];
  return [
    error(
      "invalid-value",
      field.line,
      `${field.name} ${flawOf(field.value, issue.message)}.`,
      `Make it ${issue.message}.`,
    ),
  ];
}

export function missing(holder: Field, key: string): Fault {
  return error("missing-key", holder.line, `${holder.name} has no \`${key}\`.`, `Add \`${key}\`.`);
}

function flawOf(value: unknown, expected: string): string {
  if (value === null || value === "") return "is empty";
  const type = Array.isArray(value) ? "list" : typeof value;
  if (expected.startsWith("one of") || RIGHT_TYPE[type]?.test(expected)) return "has a wrong value";
  return type === "object" ? "is an object" : `is a ${type}`;
}
