// As much of the Messages API as the client needs.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import type { ModelRequest, ScriptedModel } from "./model.js";
import type { Billing, ToolCall } from "./script.js";

const USAGE = {
  input_tokens: 100,
  cache_creation_input_tokens: 20,
  cache_creation: { ephemeral_5m_input_tokens: 12, ephemeral_1h_input_tokens: 8 },
  cache_read_input_tokens: 300,
  output_tokens: 50,
};

type Block =
  | { readonly type: "text"; readonly text: string }
  | { readonly type: "tool_use"; readonly id: string; readonly name: string; readonly input: object };

/** Listens on a Unix socket until `stop` is aborted. A turn that throws aborts it with that error. */
export async function serveApi(socket: string, model: ScriptedModel, stop: AbortController): Promise<void> {
  const server = createServer((request, response) => {
    respond(request, response, model).catch((error) => stop.abort(error));
  });
  await once(server.listen({ path: socket, signal: stop.signal }), "listening");
}

async function respond(
  request: IncomingMessage,
  response: ServerResponse,
  model: ScriptedModel,
): Promise<void> {
  const path = request.url?.split("?")[0];
  if (path === "/v1/messages/count_tokens") return sendJson(response, 200, USAGE);
  if (path !== "/v1/messages") return sendJson(response, 404, { error: { type: "not_found_error" } });

  const body = (await json(request)) as ModelRequest;
  const parts = [await model.answer(body)].flat();
  const isBilling = (part: (typeof parts)[number]): part is Billing =>
    typeof part === "object" && "usage" in part;
  const content = parts.flatMap((part) => (isBilling(part) ? [] : blockOf(part)));
  const usage = { ...USAGE, ...parts.find(isBilling)?.usage };
  const head = { id: newId("msg"), type: "message", role: "assistant", model: body.model, usage };
  const end = { stop_reason: content.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn" };
  if (!body.stream) return sendJson(response, 200, { ...head, content, ...end });

  const events = [
    { type: "message_start", message: { ...head, content: [], stop_reason: null } },
    ...content.flatMap(eventsOf),
    { type: "message_delta", delta: end, usage },
    { type: "message_stop" },
  ];
  response.writeHead(200, { "content-type": "text/event-stream", "request-id": newId("req") });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}

function blockOf(step: string | ToolCall): Block {
  return typeof step === "string"
    ? { type: "text", text: step }
    : { type: "tool_use", id: newId("toolu"), name: step.tool, input: step.input };
}

function eventsOf(block: Block, index: number): { type: string; [field: string]: unknown }[] {
  const [empty, delta] =
    block.type === "text"
      ? [{ text: "" }, { type: "text_delta", text: block.text }]
      : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
  return [
    { type: "content_block_start", index, content_block: { ...block, ...empty } },
    { type: "content_block_delta", index, delta },
    { type: "content_block_stop", index },
  ];
}

function newId(prefix: string): string {
  return `${prefix}_${randomUUID().replaceAll("-", "")}`;
}

function sendJson(response: ServerResponse, status: number, value: object): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}
