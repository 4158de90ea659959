// OpenTelemetry's own exporter calls it a success when a collector drops spans, or when a login page answers.
import { setTimeout as sleep } from "node:timers/promises";
import { fieldsOf, parseFields, textOf } from "@nerviz/basics";
import { plural, shortened } from "@nerviz/basics/wording";
import { parseKeyPairsIntoRecord } from "@opentelemetry/core";

/** See the OTLP specification, "Retryable Response Codes". */
const RETRIED = [429, 502, 503, 504];
const ATTEMPTS = 3;
const MAX_WAIT_SECONDS = 60;
const ANSWER_MS = 30_000;

/** Throws, with the collector's reason, unless it takes every span. */
export async function post(url: string, body: string, attempt = 1): Promise<void> {
  const { OTEL_EXPORTER_OTLP_HEADERS: common, OTEL_EXPORTER_OTLP_TRACES_HEADERS: own } = process.env;
  const headers = {
    ...parseKeyPairsIntoRecord(common),
    ...parseKeyPairsIntoRecord(own),
    "content-type": "application/json",
  };
  // A redirect leads to a login page, and must not take the headers there.
  const response = await fetch(url, {
    method: "POST",
    headers,
    body,
    redirect: "manual",
    signal: AbortSignal.timeout(ANSWER_MS),
  });
  const text = (await response.text()).trim();
  const wait = secondsUntil(response.headers.get("retry-after")) ?? attempt;
  if (RETRIED.includes(response.status) && attempt < ATTEMPTS && wait <= MAX_WAIT_SECONDS) {
    await sleep(wait * 1000);
    return post(url, body, attempt + 1);
  }
  const answer = parseFields(text);
  if (!response.ok)
    throw new Error(`${response.status} ${shortened(textOf(answer?.message) ?? text, 200)}`.trim());
  if (text.startsWith("<")) throw new Error("a web page answered");
  const { rejectedSpans, errorMessage = "no reason was given" } = fieldsOf(answer?.partialSuccess);
  if (Number(rejectedSpans) > 0)
    throw new Error(`it dropped ${plural(Number(rejectedSpans), "span")} (${errorMessage})`);
}

/** The header holds seconds, or a date. */
function secondsUntil(header: string | null): number | undefined {
  if (header === null) return undefined;
  return /^\d+$/.test(header)
    ? Number(header)
    : Math.max(0, (Date.parse(header) - Date.now()) / 1000) || undefined;
}
