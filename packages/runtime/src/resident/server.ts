// As much of MCP as a hook needs. The server lists no tool, so the model can neither see nor call it.
import { type Fields, fieldsOf, lookUp, parseFields } from "@nerviz/basics";
import { SERVER } from "@nerviz/hosts/fallback";

const [UNKNOWN_METHOD, INTERNAL_ERROR] = [-32601, -32603];

const RESULTS: Readonly<Record<string, (params: Fields) => object>> = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: SERVER, version: "1" },
  }),
  ping: () => ({}),
  "tools/list": () => ({ tools: [] }),
};

/** Settles one call, with its text or with an error. */
export type Settle = (outcome: string | Error) => void;

/** Gives the function that takes each line from the client. `call` gives the way to cancel that call. */
export function mcpServer(
  call: (fields: Fields, settle: Settle) => () => void,
  send: (line: string) => void,
): (line: string) => void {
  const cancels = new Map<unknown, () => void>();
  return (line) => {
    const { id, method, params: given } = parseFields(line) ?? {};
    const params = fieldsOf(given);
    const respond = (body: object): void => send(`${JSON.stringify({ jsonrpc: "2.0", id, ...body })}\n`);
    if (method === "notifications/cancelled") {
      cancels.get(params.requestId)?.();
      cancels.delete(params.requestId);
    }
    if (id === undefined || typeof method !== "string") return;
    if (method !== "tools/call") {
      const result = lookUp(RESULTS, method)?.(params);
      return respond(
        result ? { result } : { error: { code: UNKNOWN_METHOD, message: `There is no ${method}.` } },
      );
    }
    const settle: Settle = (outcome) => {
      cancels.delete(id);
      if (typeof outcome === "string") respond({ result: { content: [{ type: "text", text: outcome }] } });
      else respond({ error: { code: INTERNAL_ERROR, message: outcome.message } });
    };
    cancels.set(id, call(fieldsOf(params.arguments), settle));
  };
}
