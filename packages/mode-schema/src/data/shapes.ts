// A small language for what a value must look like. Its messages name types, and never a value.
import { error, type Fault } from "../fault.js";
import type { Field } from "./field.js";
import { strangeKey, type Vocabulary } from "./spelling.js";

export type Shape = (field: Field) => readonly Fault[];
export type Members = Readonly<Record<string, Shape>>;

/** The expectations that a value of each type meets in type, so that its type is not the cause. */
const RIGHT_TYPE: Readonly<Record<string, RegExp>> = {
  string: /^a (string|path|name)/,
  number: /number/,
  list: /a list/,
};

export const anything: Shape = () => [];
export const text: Shape = is("a string", (value) => typeof value === "string");
export const filledText: Shape = is(
  "a string that is not empty",
  (value) => typeof value === "string" && value.trim() !== "",
);
export const flag: Shape = is("true or false", (value) => typeof value === "boolean");
export const number: Shape = is("a number", (value) => typeof value === "number");
export const positive: Shape = is("a number above 0", (value) => typeof value === "number" && value > 0);
export const count: Shape = is(
  "a whole number above 0",
  (value) => Number.isInteger(value) && Number(value) > 0,
);
export const texts: Shape = listOf(text, "a list of strings");
export const anyObject: Shape = mapOf(anything);

export function is(expected: string, accepts: (value: unknown) => boolean): Shape {
  return (field) => (accepts(field.value) ? [] : wrong(field, expected));
}

export function oneOf(...values: readonly string[]): Shape {
  return is(`one of ${values.join(", ")}`, (value) => values.includes(value as string));
}

export function listOf(item: Shape, expected = "a list"): Shape {
  return (field) => (Array.isArray(field.value) ? field.items().flatMap(item) : wrong(field, expected));
}

export function mapOf(member: Shape): Shape {
  return (field) => (field.isObject ? field.members().flatMap(member) : wrong(field, "an object"));
}

export function object(
  members: Members,
  rules: Vocabulary & { readonly required?: readonly string[] } = {},
): Shape {
  return (field) => {
    const present = mapOf((member) =>
      Object.hasOwn(members, member.key)
        ? (members[member.key]?.(member) ?? [])
        : strangeKey(member, field, Object.keys(members), rules),
    )(field);
    const lacking = field.isObject ? (rules.required ?? []).filter((key) => !field.get(key).exists) : [];
    return [...present, ...lacking.map((key) => missing(field, key))];
  };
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

export function missing(holder: Field, key: string): Fault {
  return error("missing-key", holder.line, `${holder.name} has no \`${key}\`.`, `Add \`${key}\`.`);
}

function wrong({ name, line, value }: Field, expected: string): Fault[] {
  return [error("invalid-value", line, `${name} ${flawOf(value, expected)}.`, `Make it ${expected}.`)];
}

function flawOf(value: unknown, expected: string): string {
  if (value === null || value === "") return "is empty";
  const type = Array.isArray(value) ? "list" : typeof value;
  if (expected.startsWith("one of") || RIGHT_TYPE[type]?.test(expected)) return "has a wrong value";
  return type === "object" ? "is an object" : `is a ${type}`;
}
