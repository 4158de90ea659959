// Where each key of a config was written. Merging carries the places along, so that a fault found in the
// merged config still names the right file and line.
import { isData } from "../json.js";

export type Path = readonly PropertyKey[];

const places = new WeakMap<object, Map<PropertyKey, string>>();

export type LineFinder = (path: Path) => number | undefined;

/** A key with no line of its own gets that of what holds it. */
export function notePlaces(data: object, fileName: string, lineOf: LineFinder): void {
  const visit = (container: unknown, path: Path, outer: string): void => {
    if ((!isData(container) && !Array.isArray(container)) || path.length > 32) return;
    for (const [key, value] of Array.isArray(container) ? container.entries() : Object.entries(container)) {
      const line = lineOf([...path, key]);
      const place = line === undefined ? outer : `${fileName}:${line}`;
      setPlace(container, key, place);
      visit(value, [...path, key], place);
    }
  };
  visit(data, [], fileName);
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
