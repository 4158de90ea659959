import { isDeepStrictEqual } from "node:util";
import type { Fields } from "@nerviz/basics";
import type { Node } from "jsonc-parser";
import { isOurHandler } from "../claude-code/handlers.js";
import { covers, type Registration } from "../claude-code/registration.js";
import { parseSettings, type Settings } from "./file.js";
import { append, childOf, isAlone, plainValue, remove, replace } from "./splice.js";

/** What must stand under `hooks.<event>`: a group that holds our handler, or in a flat list the handler itself. */
export interface Needed {
  readonly event: string;
  readonly entry: { readonly hooks?: readonly Fields[] };
}

/** A handler, in the entry that holds it. */
interface Found {
  readonly event: string;
  readonly entry: Node;
  readonly handler: Node;
}

/**
 * The settings with exactly these entries of ours, and everything else byte for byte as it was. `usersKeys`
 * stay even if they end up empty.
 */
export function syncSettings(
  settings: Settings,
  needed: readonly Needed[],
  usersKeys: readonly string[] = [],
): string {
  const edited = nextEdit(settings, needed, usersKeys);
  return edited === undefined
    ? settings.text
    : syncSettings(parseSettings(edited, settings.file), needed, usersKeys);
}

/** The settings without the handlers that another tool registered. */
export function withoutHandlers(settings: Settings, isTheirs: (handler: unknown) => boolean): string {
  const last = findHandlers(settings.tree, (handler) => isTheirs(plainValue(handler))).at(-1);
  return last
    ? withoutHandlers(parseSettings(removed(settings, last, []), settings.file), isTheirs)
    : settings.text;
}

export function withEntry({ text, tree }: Settings, event: string, entry: object): string {
  const hooks = childOf(tree, "hooks");
  const entries = childOf(hooks, event);
  if (entries) return append(text, entries, entry);
  return hooks ? append(text, hooks, [entry], event) : append(text, tree, { [event]: [entry] }, "hooks");
}

export function isRegistered(tree: Node, needed: Registration): boolean {
  return findHandlers(tree, runsLauncher).some(
    ({ event, entry, handler }) =>
      event === needed.event &&
      covers(
        { matcher: childOf(entry, "matcher")?.value, timeout: childOf(handler, "timeout")?.value },
        needed,
      ),
  );
}

/** One edit at a time, as each moves the offsets of the tree. */
function nextEdit(
  settings: Settings,
  needed: readonly Needed[],
  usersKeys: readonly string[],
): string | undefined {
  const { text, tree } = settings;
  const ours = findHandlers(tree, runsLauncher);
  for (const { event, entry: fresh } of needed) {
    const own = ours.find((each) => each.event === event && fillsEntry(each));
    const [handler] = fresh.hooks ?? [];
    const entry =
      own && handler ? { ...fresh, hooks: [{ ...handler, ...usersPart(own.handler, handler) }] } : fresh;
    if (own && isDeepStrictEqual(plainValue(own.entry), entry)) continue;
    return own ? replace(text, own.entry, entry) : withEntry(settings, event, entry);
  }
  const kept = needed.map(({ event }) => ours.find((each) => each.event === event && fillsEntry(each)));
  const extra = ours.findLast((each) => !kept.includes(each));
  return extra && removed(settings, extra, usersKeys);
}

/** Whatever holds nothing but the handler goes with it. */
function removed(
  { text, tree }: Settings,
  { event, entry, handler }: Found,
  usersKeys: readonly string[],
): string {
  if (!fillsEntry({ entry, handler })) return remove(text, handler);
  if (!isAlone(entry) || usersKeys.includes(event)) return remove(text, entry);
  const entries = entry.parent as Node;
  return remove(
    text,
    !isAlone(entries) || usersKeys.includes("hooks") ? entries : (childOf(tree, "hooks") as Node),
  );
}

/** What a user may set on our handler without changing what it holds: another Node, and a status line. */
function usersPart(handler: Node, fresh: Fields): object {
  const kept = ["command", "statusMessage"].map((key) => [key, childOf(handler, key)?.value] as const);
  const isKept = ([key, value]: (typeof kept)[number]): boolean =>
    typeof value === "string" &&
    (key !== "command" || (key in fresh && /(^|[\\/])node(js|\.exe)?$/.test(value)));
  return Object.fromEntries(kept.filter(isKept));
}

function findHandlers(tree: Node, isWanted: (handler: Node) => boolean): Found[] {
  const events = new Set(
    childOf(tree, "hooks")?.children?.map(({ children }): string => children?.[0]?.value),
  );
  return [...events].flatMap((event) =>
    (childOf(childOf(tree, "hooks"), event)?.children ?? []).flatMap((entry) =>
      (childOf(entry, "hooks")?.children ?? [entry])
        .filter(isWanted)
        .map((handler) => ({ event, entry, handler })),
    ),
  );
}

function runsLauncher(handler: Node): boolean {
  return isOurHandler(plainValue(handler));
}

function fillsEntry({ entry, handler }: Omit<Found, "event">): boolean {
  return entry === handler || isAlone(handler);
}
