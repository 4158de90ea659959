// A client that is started in a subfolder loads the local settings at the top of the repository, and not the shared
// ones. So the local file holds a copy of our entries. In the root the client runs equal handlers once.
import { type Fields, isFolder, parseFields, readText } from "@nerviz/basics";
import { NOT_FOR_COPILOT, type OurEntry, ourEntriesIn } from "./handlers.js";
import { LOCAL_SETTINGS_FILE, MARGIN_SECONDS, SETTINGS_FILE } from "./registration.js";
import { FINDER_MARK, TIDIER } from "./scripts.js";

/** Only the top of a repository's main working tree has local settings that reach its subfolders. */
export function reachesSubfolders(root: string): boolean {
  return isFolder(`${root}/.git`);
}

/** The entries that the local file should hold. Nothing if it does, or if the shared file cannot be read. */
export function copyIfDue(root: string): OurEntry[] | undefined {
  const shared = readText(`${root}/${SETTINGS_FILE}`);
  if (!reachesSubfolders(root) || (shared?.trim() && !parseFields(shared))) return undefined;
  const wanted = shared?.includes(FINDER_MARK) ? copyOf(parseFields(shared), root) : [];
  const present = ourEntriesIn(parseFields(readText(`${root}/${LOCAL_SETTINGS_FILE}`)));
  const essence = (entries: readonly OurEntry[]): string =>
    entries
      .map((entry) => JSON.stringify(entry))
      .sort()
      .join();
  return essence(wanted) === essence(present) ? undefined : wanted;
}

function copyOf(shared: Fields | undefined, root: string): OurEntry[] {
  const copies = ourEntriesIn(shared).map((entry) =>
    isResident(entry) ? entry : { ...entry, handler: { ...entry.handler, ...NOT_FOR_COPILOT } },
  );
  const args = ["-e", TIDIER, root];
  const handler = { type: "command", command: "node", args, timeout: MARGIN_SECONDS, ...NOT_FOR_COPILOT };
  return copies.some(isResident)
    ? [...copies, { event: "SessionStart", matcher: undefined, handler }]
    : copies;
}

export function isResident({ handler }: OurEntry): boolean {
  return handler.type === "mcp_tool";
}
