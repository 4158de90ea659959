// A trace for each run, and a span for each step. No prompt, command or error text leaves the machine.
import { createHash } from "node:crypto";
import { decodeText } from "@nerviz/basics";
import { type Attributes, ROOT_CONTEXT, type Span, SpanStatusCode, trace } from "@opentelemetry/api";
import { JsonTraceSerializer } from "@opentelemetry/otlp-transformer";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { type ReadableSpan, TracerProvider } from "@opentelemetry/sdk-trace";
import type { Prices } from "../prices.js";
import type { Details, Run } from "../run.js";
import { post } from "./collector.js";
import { type PricedRun, pricedRun, type Spent } from "./priced.js";
import { treeOf } from "./tree.js";

const RUNS_PER_REQUEST = 100;
/** By a model's name, as OpenTelemetry spells them. */
const PROVIDERS = [
  [/^(gpt|o\d|codex)/, "openai"],
  [/^gemini/, "gcp.gemini"],
] as const;

const OPERATIONS = {
  agent: ["invoke_agent", "gen_ai.agent.name"],
  skill: ["invoke_workflow", "gen_ai.workflow.name"],
  prompt: ["invoke_agent", "gen_ai.agent.name"],
} as const;

export interface Source {
  readonly project: string;
  readonly prices: Prices;
  detailsOf(run: Run): Details;
}

/** Throws if the collector does not take them. */
export async function sendTraces(runs: readonly Run[], url: string, source: Source): Promise<void> {
  for (let sent = 0; sent < runs.length; sent += RUNS_PER_REQUEST) {
    const spans = runs.slice(sent, sent + RUNS_PER_REQUEST).flatMap((run) => spansOf(run, source));
    await post(url, decodeText(JsonTraceSerializer.serializeRequest(spans) ?? new Uint8Array()));
  }
}

function spansOf(run: Run, { project, prices, detailsOf }: Source): ReadableSpan[] {
  const ended: ReadableSpan[] = [];
  let current = 0;
  // The same ids each time, so that a backend can tell a run that is sent again.
  const idOf = (text: string, length: number): string =>
    createHash("sha256").update(text).digest("hex").slice(0, length);
  const tracer = new TracerProvider({
    resource: resourceFromAttributes({
      "service.name": process.env.OTEL_SERVICE_NAME || "nerviz",
      "nerviz.project": project,
    }),
    spanLimits: { eventCountLimit: Number.POSITIVE_INFINITY },
    idGenerator: {
      generateTraceId: () => idOf(run.id, 32),
      generateSpanId: () => idOf(`${run.id} ${current}`, 16),
    },
    spanProcessors: [
      { onStart() {}, onEnd: (span) => ended.push(span), async forceFlush() {}, async shutdown() {} },
    ],
  }).getTracer("@nerviz/mode-audit");

  const priced = pricedRun(run, prices);
  const { events } = detailsOf(run);
  const ancestors: Span[] = [];
  for (const { step, index, depth, end } of treeOf(run)) {
    current = index;
    const [operation, nameKey] = OPERATIONS[step.kind];
    const attributes = {
      "gen_ai.operation.name": operation,
      "gen_ai.provider.name":
        PROVIDERS.find(([names]) => names.test(priced.models[0] ?? ""))?.[1] ?? "anthropic",
      "gen_ai.conversation.id": run.session,
      [nameKey]: step.name,
      ...usageAttributes(priced.nodes[index - 1] ?? priced.root),
      ...(index === 0 && runAttributes(priced)),
    };
    const parent = ancestors[depth - 1];
    const options = { attributes, startTime: new Date(index === 0 ? run.start : step.start) };
    const span = tracer.startSpan(
      `${operation} ${step.name}`,
      options,
      parent ? trace.setSpan(ROOT_CONTEXT, parent) : ROOT_CONTEXT,
    );
    ancestors[depth] = span;
    for (const { kind, mode, rule, at } of events.filter((event) => event.step === index)) {
      span.addEvent(`nerviz.${kind}`, mode ? { "nerviz.mode": mode, "nerviz.rule": rule } : {}, new Date(at));
      if (kind === "api-failure") span.setStatus({ code: SpanStatusCode.ERROR });
    }
    span.end(new Date(end));
  }
  return ended;
}

/** The step's own, so that a sum over spans is right. The conventions count cached tokens as input too. */
function usageAttributes({
  tokens: { input, output, cacheRead, cacheWrite },
  costUsd,
  models,
}: Spent): Attributes {
  return {
    "gen_ai.response.model": models.length === 1 ? models[0] : undefined,
    "gen_ai.usage.input_tokens": input === null ? undefined : input + (cacheRead ?? 0) + (cacheWrite ?? 0),
    "gen_ai.usage.output_tokens": output ?? undefined,
    "gen_ai.usage.cache_read.input_tokens": cacheRead ?? undefined,
    "gen_ai.usage.cache_creation.input_tokens": cacheWrite ?? undefined,
    "nerviz.cost_usd": costUsd ?? undefined,
  };
}

function runAttributes({ id, state, costUsd, rework, waitMs }: PricedRun): Attributes {
  return {
    "nerviz.run.id": id,
    "nerviz.run.state": state,
    "nerviz.run.cost_usd": costUsd ?? undefined,
    "nerviz.run.rework_usd": rework?.costUsd ?? undefined,
    "nerviz.run.wait_ms": waitMs,
  };
}
