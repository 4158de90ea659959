import type { Field } from "../data/field.js";
import {
  anyObject,
  anything,
  each,
  faultsOf,
  filledText,
  mapOf,
  number,
  object,
  oneOf,
  type Shape,
  text,
  texts,
} from "../data/shapes.js";
import { error, type Fault, withConsequence } from "../fault.js";
import type { Subject } from "../subject.js";
import { literalSecrets } from "./secrets.js";

const COMMON = { ...each("type alwaysLoad", anything), timeout: number };
const harmless = ["name", "description", "comment"];
const local = object(
  { ...COMMON, command: filledText, args: texts, env: mapOf(text), cwd: anything },
  { harmless, required: ["command"] },
);
const remote = object(
  { ...COMMON, url: filledText, headers: mapOf(text), headersHelper: text, oauth: anyObject },
  { harmless, required: ["url"] },
);
const BY_TYPE: Readonly<Record<string, Shape>> = {
  stdio: local,
  ...each("http streamable-http sse ws", remote),
};

export function checkMcp(file: Field, { homeKind }: Subject): readonly Fault[] {
  const servers = file.get("mcpServers");
  if (servers.exists) return checkServers(servers);
  // Only a plugin may leave the wrapper out.
  if (homeKind !== "claude" || !file.isObject) return checkServers(file);
  if (file.members().length === 0) return [];
  const message = "The file has no `mcpServers`, so the client starts none of its servers.";
  const strays = file.members().flatMap((member) => [member, ...member.members()]);
  return [
    error("missing-key", file.line, message, 'Put them inside { "mcpServers": { ... } }.'),
    ...strays.flatMap(literalSecrets),
  ];
}

export function checkServers(servers: Field): Fault[] {
  return [
    ...withConsequence("The client drops that server.", [
      ...faultsOf(anyObject, servers),
      ...servers.members().flatMap(checkServer),
    ]),
    ...servers.members().flatMap(literalSecrets),
  ];
}

function checkServer(server: Field): readonly Fault[] {
  const type = server.get("type");
  if (!type.exists && server.get("url").exists && !server.get("command").exists)
    return [
      error(
        "missing-key",
        server.line,
        `${server.name} has a \`url\` and no \`type\`.`,
        'Add "type": "http".',
      ),
    ];
  const shape = Object.entries(BY_TYPE).find(([name]) => name === (type.value ?? "stdio"))?.[1];
  return shape ? faultsOf(shape, server) : faultsOf(oneOf(...Object.keys(BY_TYPE)), type);
}
