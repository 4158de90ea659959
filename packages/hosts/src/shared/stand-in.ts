// The way back from Claude Code's payloads to another host's.
import { join } from "node:path";
import { type Fields, fieldsOf, lookUp, readText } from "@nerviz/basics";
import { LAUNCHER_FILE } from "../claude-code/handlers.js";
import type { StandIn } from "../host-setup.js";
import type { Spellings } from "./calls.js";
import { launcherArguments } from "./registration.js";

/** The payload, with its call in the host's own spelling. */
export function withCall(payload: Fields, spellings: Spellings): Fields {
  const [tool_name, tool_input] =
    lookUp(spellings, String(payload.tool_name))?.(fieldsOf(payload.tool_input)) ?? [];
  return tool_name === undefined ? payload : { ...payload, tool_name, tool_input };
}

export function commandIn(settings: string, host: string): StandIn["command"] {
  return (root) =>
    readText(join(root, settings))?.includes(LAUNCHER_FILE)
      ? ["node", ...launcherArguments(host)]
      : undefined;
}
