import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Fields } from "@nerviz/basics";
import type { TokenUsage } from "@nerviz/core";

/** What the host notes about a reply of the model. A count that is left out is 0. */
export interface Spent extends Partial<TokenUsage> {
  readonly model?: string;
  /** Rows with the same id are parts of one reply. */
  readonly id?: string;
}

/** Writes one thread's transcript as Claude Code does. */
export class TranscriptWriter {
  constructor(readonly file: string) {}

  prompt(text: string, skill?: string): void {
    const args = text.slice(`/${skill}`.length).trim();
    const content = skill
      ? `<command-message>${skill}</command-message>\n<command-name>/${skill}</command-name>\n<command-args>${args}</command-args>`
      : text;
    this.append("user", { content });
  }

  text(text: string, { id = `msg_${randomUUID()}`, model = "test-model", ...usage }: Spent): void {
    const { input = 0, output = 0, cacheRead = 0, cacheWrite5m = 0, cacheWrite1h = 0 } = usage;
    this.append("assistant", {
      id,
      model,
      content: [{ type: "text", text }],
      usage: {
        input_tokens: input,
        output_tokens: output,
        cache_read_input_tokens: cacheRead,
        cache_creation_input_tokens: cacheWrite5m + cacheWrite1h,
        cache_creation: { ephemeral_5m_input_tokens: cacheWrite5m, ephemeral_1h_input_tokens: cacheWrite1h },
      },
    });
  }

  call(id: string, name: string, input: Fields): void {
    this.append("assistant", { content: [{ type: "tool_use", id, name, input }] });
  }

  result(id: string, content: string, failed: boolean): void {
    this.append("user", { content: [{ type: "tool_result", tool_use_id: id, content, is_error: failed }] });
  }

  private append(role: "user" | "assistant", message: Fields): void {
    const row = { type: role, timestamp: new Date().toISOString(), message: { role, ...message } };
    mkdirSync(dirname(this.file), { recursive: true });
    appendFileSync(this.file, `${JSON.stringify(row)}\n`);
  }
}
