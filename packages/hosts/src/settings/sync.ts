import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node } from "jsonc-parser";
import { covers, LAUNCHER_ARGUMENT, LAUNCHER_FILE, type Registration } from "../claude-code/registration.js";
import { HOST_FLAG } from "../off.js";
import { parseSettings, type Settings } from "./file.js";
import { append, childOf, remove, replace } from "./splice.js";

/** What must stand under `hooks.<event>`: a group that holds our handler, or in a flat list the handler itself. */
export interface Needed {
  readonly event: string;
  readonly entry: { readonly hooks?: readonly object[] };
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
  const hooks = childOf(tree, "hooks");
  for (const { event, entry: fresh } of needed) {
    const own = ours.find((each) => each.event === event && fillsEntry(each));
    const entry =
      own && fresh.hooks ? { ...fresh, hooks: [{ ...fresh.hooks[0], ...usersPart(own.handler) }] } : fresh;
    if (own && isDeepStrictEqual(plainValue(own.entry), entry)) continue;
    if (own) return replace(text, own.entry, entry);
    const entries = childOf(hooks, event);
    if (entries) return append(text, entries, entry);
    return hooks ? append(text, hooks, [entry], event) : append(text, tree, { [event]: [entry] }, "hooks");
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
function usersPart(handler: Node): object {
  const kept = ["command", "statusMessage"].map((key) => [key, childOf(handler, key)?.value] as const);
  const isKept = ([key, value]: (typeof kept)[number]): boolean =>
    typeof value === "string" && (key !== "command" || /(^|[\\/])node(js|\.exe)?$/.test(value));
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
  if (String(childOf(handler, "command")?.value).includes(`${LAUNCHER_FILE} ${HOST_FLAG} `)) return true;
  return childOf(handler, "args")?.children?.some(({ value }) => value === LAUNCHER_ARGUMENT) ?? false;
}

function fillsEntry({ entry, handler }: Omit<Found, "event">): boolean {
  return entry === handler || isAlone(handler);
}

function isAlone(node: Node): boolean {
  const item = node.parent?.type === "property" ? node.parent : node;
  return item.parent?.children?.length === 1;
}

/** With ordinary prototypes, which the comparison minds. */
function plainValue(node: Node): unknown {
  return JSON.parse(JSON.stringify(getNodeValue(node)));
}
