/** A JSON object from outside. Its fields are read one by one: validating with zod costs a hook 10%. */
export type Fields = Readonly<Record<string, unknown>>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

/** Nothing for a text that is torn, or no object. */
export function parseFields(json: string | undefined): Fields | undefined {
  // An exception costs far more than the parse.
  if (!json) return undefined;
  try {
    const value: unknown = JSON.parse(json);
    return isFields(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The same for a stored record, which must be of this version. */
export function parseVersioned<Shape>(json: string | undefined, version: number): Shape | undefined {
  const record = parseFields(json);
  return record?.version === version ? (record as Shape) : undefined;
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** The objects in a list. None for a value that is no list. */
export function objectsIn(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isFields) : [];
}
