import { createHash } from "node:crypto";

const REFERENCE = /(?<="\.\/)[\w-]+\.js(?=")/g;

interface Renamed {
  /** The entry first. */
  readonly modules: ReadonlyMap<string, string>;
  nameOf(output: string): string;
}

/**
 * Names a bundle's modules by its content alone. esbuild's own hashes depend on where the packages lie, and a
 * vendored launcher must be the same bytes on every machine.
 */
export function renamed(entry: string, outputs: ReadonlyMap<string, string>): Renamed {
  const reached = new Set([entry]);
  for (const name of reached) {
    for (const other of outputs.get(name)?.match(REFERENCE) ?? []) if (outputs.has(other)) reached.add(other);
  }
  const order = [...reached];
  const textsWith = (nameOf: Renamed["nameOf"]): string[] =>
    order.map((name) =>
      (outputs.get(name) ?? "").replace(REFERENCE, (other) => (reached.has(other) ? nameOf(other) : other)),
    );
  const numbered = textsWith((name) => String(order.indexOf(name)));
  const hash = createHash("sha256").update(numbered.join("\0")).digest("hex").slice(0, 10);
  // Not `.js`: ESLint does not read .gitignore, and would lint the cache.
  const nameOf = (name: string): string => `${hash}-${order.indexOf(name)}.chunk`;
  return {
    modules: new Map(textsWith(nameOf).map((text, index) => [nameOf(order[index] ?? ""), text])),
    nameOf,
  };
}
