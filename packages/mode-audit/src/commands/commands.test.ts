import { once } from "node:events";
import {
  appendFileSync,
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { audited, spend } from "../../test/audited.js";

const FOLDER = ".claude/audit-usage";
const lines = (...rows) => rows.map((row) => `${JSON.stringify(row)}\r\n`).join("");
const old = {
  e: "run",
  skill: "feature",
  kind: "skill",
  start: "2026-10-07T08:52:11.789060Z",
  duration_ms: "5000",
};
const java = {
  [`${FOLDER}/history.jsonl`]: `\ufeff${lines(
    { ...old, cost_usd: "3.50", tokens_billable: "900", report: "a.md" },
    { ...old, start: "2026-10-08T08:00:00Z", cache_read_self: "70", report: "b.md" },
  )}{"torn`,
  [`${FOLDER}/nodes.jsonl`]: lines(
    { run: "a.md", parent: "feature", kind: "agent", skill: "developer", cache_read: "40" },
    { run: "gone.md", skill: "orphan" },
  ),
};

async function feature(session) {
  await session.prompt("/feature");
  await spend(session, 1e6, { input: 10, cacheRead: 20 });
  const developer = session.agent("developer");
  await developer.start();
  await developer.write("locked.ts");
  await spend(developer, 1e6, { model: "small" });
  await session.stop();
}

async function collector(status) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ path: request.url, body: await json(request) });
    response.writeHead(status, { "content-type": "application/json", connection: "close" }).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

test(
  "the summary gives totals, and names the model that has no price",
  audited(async (session, _, commands) => {
    expect((await commands.run("audit")).text).toContain("No run yet");
    await feature(session);
    await session.prompt("/other");
    await spend(session, 1, { model: "unheard-of" });
    const { text } = await commands.run("audit");
    expect(text).toMatch(/^\/feature +1 +2.0M +\$20.00$/m);
    expect(text).toMatch(/^developer +1 +1.0M +\$5.00$/m);
    expect(text).toContain("2 runs: ≥ $20.00, of which $5.00 was rework.");
    expect(text).toContain("No price is known for unheard-of");
    expect(await commands.doctor("audit")).toMatchObject([{ status: "pass" }, { status: "warn" }]);
    expect((await commands.run("audit show", { operands: ["/feature"] })).text).toContain(
      "**Refused** by `judge` in `developer`",
    );
    await expect(commands.run("audit show", { operands: ["none"] })).rejects.toThrow("No run has the name");
  }),
);

test(
  "import brings the Java ledgers in once, and says what it left out",
  audited(async (session, runs, commands) => {
    expect((await commands.run("audit import")).text).toContain("Nothing to import");
    session.put(java);
    expect((await commands.run("audit import", { flags: { "dry-run": true } })).text).toContain(
      "Would import 2 runs",
    );
    expect(existsSync(join(session.root, "trail"))).toBe(false);
    expect((await commands.run("audit import")).text).toContain("history.jsonl:3, nodes.jsonl:2");
    expect((await commands.run("audit import", { operands: [FOLDER] })).text).toContain(
      "Already in the ledger: 2 runs",
    );
    const unknown = { input: null, output: null, cacheRead: null, cacheWrite: null };
    expect(await runs()).toMatchObject([
      {
        tokens: unknown,
        billableTokens: 900,
        costUsd: 3.5,
        nodes: [{ name: "developer", tokens: { cacheRead: 40 } }],
      },
      { tokens: unknown, costUsd: null, root: { tokens: { cacheRead: 70 } } },
    ]);
    expect(await runs({ since: "2026-10-08" })).toHaveLength(1);
    expect(await runs({ since: "9999w" })).toHaveLength(2);
    await expect(runs({ since: "7" })).rejects.toThrow("--since takes");
  }),
);

test(
  "the ledger merges in git, and outlives a damaged line",
  audited(async (session, runs, commands) => {
    await session.prompt("/first");
    await session.prompt("go");
    const commit = () => [session.git("add", "-A"), session.git("commit", "-m", "runs")];
    commit();
    session.git("checkout", "-b", "side");
    await session.prompt("/second");
    await session.prompt("go");
    commit();
    session.git("checkout", "-");
    await session.prompt("/third");
    commit();
    session.git("merge", "side");
    const folder = join(session.root, "trail/ledger");
    appendFileSync(
      join(folder, readdirSync(folder).at(-1)),
      '{"version":1,"id":"../x"}\n{"version":2}\n{"vers',
    );
    await session.prompt("/fourth");
    expect((await runs()).map(({ name }) => name)).toEqual(["first", "second", "third", "fourth"]);
    expect((await commands.run("audit")).text).toContain("Left out: 3 lines");
  }),
);

test(
  "genesis makes one run of a transcript that no hook saw",
  audited(async (session, runs, commands) => {
    await feature(session);
    await session.write("src/a.ts");
    const genesis = (file) => commands.run("audit genesis", { operands: [file] });
    expect((await genesis(session.transcriptFile)).text).toContain("already");
    for (const name of ["trail", ".nerviz"]) rmSync(join(session.root, name), { recursive: true });

    expect((await genesis(session.transcriptFile)).text).toContain("$20.00");
    copyFileSync(session.transcriptFile, join(session.root, "copy.jsonl"));
    expect((await genesis("copy.jsonl")).text).toContain("already");
    expect(await runs()).toMatchObject([
      { name: "genesis", tokens: { output: 2e6 }, counts: { file: 1, failure: 1 } },
    ]);
    await expect(genesis("none.jsonl")).rejects.toThrow("none.jsonl is missing");
  }),
);

test(
  "no cell of the CSV is a formula",
  audited(async (session, _, commands) => {
    await session.prompt("go");
    await session.agent('=SUM(1,"2");@x').start();
    await commands.run("audit export", { flags: { csv: true }, operands: ["runs.csv"] });
    expect(readFileSync(join(session.root, "runs.csv"), "utf8")).toContain(`,"'=SUM(1,""2"");'@x",agent,`);
    await expect(commands.run("audit export")).rejects.toThrow("either");
  }),
);

test(
  "runs go to a collector as traces, with the same ids each time",
  audited(async (session, _, commands) => {
    await feature(session);
    const { url, requests } = await collector(200);
    const send = (otlp) => commands.run("audit export", { flags: { otlp } });
    await send(url);
    await send(url);
    expect(requests[0].path).toBe("/v1/traces");
    expect(requests[1]).toEqual(requests[0]);
    const [root, agent] = requests[0].body.resourceSpans[0].scopeSpans[0].spans;
    const attributes = (span) =>
      Object.fromEntries(span.attributes.map(({ key, value }) => [key, Object.values(value)[0]]));
    expect(attributes(root)).toMatchObject({
      "gen_ai.usage.input_tokens": 30,
      "nerviz.run.cost_usd": 20.000036,
    });
    expect(attributes(agent)).toMatchObject({
      "gen_ai.agent.name": "developer",
      "gen_ai.response.model": "small",
    });
    expect(agent).toMatchObject({
      traceId: root.traceId,
      parentSpanId: root.spanId,
      events: [
        {
          name: "nerviz.refusal",
          attributes: expect.arrayContaining([{ key: "nerviz.rule", value: { stringValue: "no-locked" } }]),
        },
      ],
    });
    await expect(send((await collector(401)).url)).rejects.toThrow("did not take the traces: 401");
    await expect(send("collector:4318")).rejects.toThrow("takes a URL");
  }),
);

test(
  "a folder that cannot be written warns, and never blocks",
  audited(async (session, _, commands) => {
    writeFileSync(join(session.root, "trail"), "a file");
    await session.prompt("/feature").warns("audit");
    expect(await commands.doctor("audit")).toMatchObject([{ status: "fail" }]);
  }),
);
