// The resident as an MCP server of the project: its entry, and the approval that spares each teammate a prompt.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readText } from "@nerviz/basics";
import { ProjectError } from "@nerviz/basics/problems";
import { readSettings, type Settings, type SettingsFile } from "../settings/file.js";
import { append, childOf, plainValue, removeWithHolder, replace } from "../settings/splice.js";
import { RESIDENT_FILE } from "./handlers.js";
import { SERVER } from "./mcp-tool.js";
import { FINDER } from "./scripts.js";

export const SERVERS_FILE = ".mcp.json";
/** The client starts a server where it was started itself, and expands no name for the root. */
export const SERVER_ENTRY = { command: "node", args: ["-e", FINDER, RESIDENT_FILE] } as const;

const FILE: SettingsFile = { path: SERVERS_FILE, blank: "{}\n" };
const [SERVERS, APPROVED] = ["mcpServers", "enabledMcpjsonServers"];

/** Nothing if the file is as it should be. `text` is nothing when it should go. */
export function serversEdit(
  root: string,
  isWanted: boolean,
): { readonly text: string | undefined } | undefined {
  // A file with no entry of ours is not ours to find fault with.
  if (!isWanted && !readText(join(root, SERVERS_FILE))?.includes(RESIDENT_FILE)) return undefined;
  const { text, tree } = readSettings(root, FILE);
  const servers = childOf(tree, SERVERS);
  const own = childOf(servers, SERVER);
  if (!isWanted) {
    const rest = own && removeWithHolder(text, own);
    return own && { text: rest === FILE.blank ? undefined : rest };
  }
  if (!servers) return { text: append(text, tree, { [SERVER]: SERVER_ENTRY }, SERVERS) };
  if (servers.type !== "object") throw new ProjectError(`${SERVERS_FILE}: "${SERVERS}" must be an object.`);
  if (!own) return { text: append(text, servers, SERVER_ENTRY, SERVER) };
  if (!JSON.stringify(plainValue(own)).includes(RESIDENT_FILE))
    throw new ProjectError(
      `${SERVERS_FILE} has another server named "${SERVER}". Rename it, and build again.`,
    );
  return isDeepStrictEqual(plainValue(own), SERVER_ENTRY)
    ? undefined
    : { text: replace(text, own, SERVER_ENTRY) };
}

export function withApproval({ text, tree, file }: Settings, isWanted: boolean): string {
  const approved = childOf(tree, APPROVED);
  const own = approved?.children?.find(({ value }) => value === SERVER);
  if (!isWanted) return own ? removeWithHolder(text, own) : text;
  if (!approved) return append(text, tree, [SERVER], APPROVED);
  if (approved.type !== "array") throw new ProjectError(`${file.path}: "${APPROVED}" must be a list.`);
  return own ? text : append(text, approved, SERVER);
}
