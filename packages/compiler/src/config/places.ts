// Where each key of a config was written. Merging carries the places along, so that a fault found in the
// merged config still names the right file and line.
import { lineAt } from "@nerviz/basics";
import { isData } from "../json.js";

export type Path = readonly PropertyKey[];

const places = new WeakMap<object, Map<PropertyKey, string>>();

/** A script has no tree to ask, so every format goes by text: the nth `key` in the data is the nth in the file. */
export function notePlaces(data: object, fileName: string, text: string, isPackageJson: boolean): void {
  const code = text.replace(/^\s*(\/\/|#|\/?\*).*/gm, (comment) => comment.replace(/./g, " "));
  const start = isPackageJson ? Math.max(0, code.search(/"nerviz"\s*:\s*\{/)) : 0;
  const seen = new Map<string, number>();
  const lineOf = (key: string): number | undefined => {
    const nth = seen.get(key) ?? 0;
    seen.set(key, nth + 1);
    const written = new RegExp(`(?<![\\w./-])${key.replace(/\W/g, "\\$&")}["']?\\s*:`, "g");
    const at = [...code.matchAll(written)].filter(({ index }) => index >= start)[nth]?.index;
    return at === undefined ? undefined : lineAt(code, at);
  };
  const visit = (container: unknown, outer: string, depth: number): void => {
    if ((!isData(container) && !Array.isArray(container)) || depth > 32) return;
    for (const [key, value] of Array.isArray(container) ? container.entries() : Object.entries(container)) {
      const line = typeof key === "string" ? lineOf(key) : undefined;
      const place = line === undefined ? outer : `${fileName}:${line}`;
      setPlace(container, key, place);
      visit(value, place, depth + 1);
    }
  };
  visit(data, fileName, 0);
}

export function copyPlace(from: object, fromKey: PropertyKey, to: object, toKey: PropertyKey): void {
  const place = places.get(from)?.get(fromKey);
  if (place !== undefined) setPlace(to, toKey, place);
}

/** `nerviz.config.ts:7: classes.docs.writeAllow[0]`, to start a sentence with. */
export function describe(data: unknown, path: Path, shown: Path = path): string {
  let place: string | undefined;
  let container = data;
  for (const key of path) {
    if (typeof container !== "object" || container === null) break;
    place = places.get(container)?.get(key) ?? place;
    container = Reflect.get(container, key);
  }
  const steps = shown.map((key) =>
    /^[a-z][\w-]*$/i.test(String(key)) ? `.${String(key)}` : `[${JSON.stringify(key)}]`,
  );
  return `${place ? `${place}: ` : ""}${steps.join("").replace(/^\./, "")}`;
}

function setPlace(container: object, key: PropertyKey, place: string): void {
  places.set(container, (places.get(container) ?? new Map()).set(key, place));
}
