const TOOL_KINDS = ["Bash", "Write", "Edit", "Read"];

/** A file name that payloads share when they run much the same code. A wrong guess only costs time. */
export function kindOf(input: string): string {
  const event = textAt("hook_event_name", input);
  const tool = textAt("tool_name", input);
  return /^\w{1,30}$/.test(event) ? event + (TOOL_KINDS.includes(tool) ? tool : "") : "other";
}

function textAt(key: string, json: string): string {
  const start = json.indexOf('"', json.indexOf(`"${key}"`) + key.length + 2) + 1;
  return json.slice(start, json.indexOf('"', start));
}

export function isPrompt(input: string): boolean {
  return /^(UserPromptSubmit|BeforeAgent|beforeSubmitPrompt)$/.test(kindOf(input));
}
