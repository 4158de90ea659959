import { fieldsOf, isFields, textOf } from "@nerviz/basics";
import type { Fault } from "../fault.js";

export type Steps = readonly (string | number)[];

/** A value of a JSON or YAML file that knows where it stands. */
export class Field {
  constructor(
    readonly value: unknown,
    private readonly lineOf: (steps: Steps) => number,
    private readonly steps: Steps = [],
  ) {}

  /** For a missing value, the line of what should hold it. */
  get line(): number {
    return this.lineOf(this.steps);
  }

  get key(): string {
    return String(this.steps.at(-1) ?? "");
  }

  /** As messages name it. It holds no index, so that a fault stays the same when an entry is added above it. */
  get name(): string {
    const name = this.steps.map((step) => (typeof step === "number" ? "[]" : `.${step}`)).join("");
    return name ? `\`${name.slice(1)}\`` : "The file";
  }

  get exists(): boolean {
    return this.value !== undefined;
  }

  get isObject(): boolean {
    return isFields(this.value);
  }

  get text(): string | undefined {
    return textOf(this.value);
  }

  get(key: string): Field {
    const holder = fieldsOf(this.value);
    return this.child(key, Object.hasOwn(holder, key) ? holder[key] : undefined);
  }

  at(steps: readonly PropertyKey[]): Field {
    return steps.reduce<Field>(
      (field, step) => (typeof step === "number" && field.items()[step]) || field.get(String(step)),
      this,
    );
  }

  /** Empty for anything but an object. */
  members(): Field[] {
    return Object.keys(fieldsOf(this.value)).map((key) => this.get(key));
  }

  /** Empty for anything but a list. */
  items(): Field[] {
    return Array.isArray(this.value) ? this.value.map((item, index) => this.child(index, item)) : [];
  }

  /** For a value that may be one thing or a list of them. */
  oneOrMany(): Field[] {
    return Array.isArray(this.value) ? this.items() : this.exists ? [this] : [];
  }

  private child(step: string | number, value: unknown): Field {
    return new Field(value, this.lineOf, [...this.steps, step]);
  }
}

export interface Parsed {
  /** Absent when nothing could be read. */
  readonly data?: Field;
  readonly faults: readonly Fault[];
}
