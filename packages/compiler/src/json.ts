export type Data = Record<string, unknown>;

export function isData(value: unknown): value is Data {
  return (
    typeof value === "object" &&
    value !== null &&
    [Object.prototype, null].includes(Object.getPrototypeOf(value))
  );
}
