/** On one line, which TypeScript and YAML read alike. */
export function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const pairs = membersOf(value).map(([start, each]) => start + inline(each));
  return pairs.length > 0 ? `{ ${pairs.join(", ")} }` : "{}";
}

export function membersOf(value: object): [start: string, value: unknown][] {
  return Object.entries(value)
    .filter(([, each]) => each !== undefined)
    .map(([key, each]) => [Array.isArray(value) ? "" : `${keyOf(key)}: `, each]);
}

export function keyOf(key: string): string {
  return /^[a-z]\w*$/i.test(key) ? key : JSON.stringify(key);
}
