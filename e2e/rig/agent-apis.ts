// The model APIs that the other agents speak, each as far as one streamed reply.

/** A text, or a call. A call whose input is a string is a freeform one. */
export type Step = string | { readonly tool: string; readonly input: string | object };

export interface Api {
  /** False for a request on the side, such as one for a title. */
  isTurn(url: string, body: { readonly tools?: unknown }): boolean;
  events(step: Step, id: string): readonly object[];
}

export const RESPONSES: Api = {
  isTurn: (url) => url.endsWith("/responses"),
  events(step, id) {
    const usage = { input_tokens: 400, output_tokens: 50, total_tokens: 450 };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item: responseItem(step, id) },
      { type: "response.completed", response: { id, usage } },
    ];
  },
};

function responseItem(step: Step, id: string): object {
  if (typeof step === "string")
    return {
      type: "message",
      id: `msg_${id}`,
      role: "assistant",
      content: [{ type: "output_text", text: step }],
    };
  const { tool: name, input } = step;
  return typeof input === "string"
    ? { type: "custom_tool_call", call_id: id, name, input }
    : { type: "function_call", call_id: id, name, arguments: JSON.stringify(input) };
}

export const CHAT_COMPLETIONS: Api = {
  isTurn: (_, { tools }) => Array.isArray(tools) && tools.length > 0,
  events(step, id) {
    const isText = typeof step === "string";
    const delta = isText
      ? { content: step }
      : { content: "", tool_calls: [{ index: 0, id, ...chatCall(step) }] };
    const choice = {
      index: 0,
      delta: { role: "assistant", ...delta },
      finish_reason: isText ? "stop" : "tool_calls",
    };
    const usage = { prompt_tokens: 400, completion_tokens: 50, total_tokens: 450 };
    return [{ id, object: "chat.completion.chunk", created: 0, choices: [choice], usage }];
  },
};

function chatCall({ tool: name, input }: Exclude<Step, string>): object {
  return typeof input === "string"
    ? { type: "custom", custom: { name, input } }
    : { type: "function", function: { name, arguments: JSON.stringify(input) } };
}

export const GENERATE_CONTENT: Api = {
  isTurn: (url) => url.includes(":streamGenerateContent"),
  events(step) {
    const part =
      typeof step === "string" ? { text: step } : { functionCall: { name: step.tool, args: step.input } };
    const usageMetadata = { promptTokenCount: 400, candidatesTokenCount: 50, totalTokenCount: 450 };
    return [
      { candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }], usageMetadata },
    ];
  },
};
