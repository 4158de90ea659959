import { execFile } from "node:child_process";
import {
  appendFileSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { fileNameFor } from "@nerviz/basics/records";
import { apply, emptyState } from "@nerviz/core/engine";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { DiskJournal } from "./journal.js";
import { removeExpiredSessions } from "./sessions.js";

const root = mkdtempSync(join(tmpdir(), "nerviz-"));
afterAll(() => rmSync(root, { recursive: true }));
let serial = 0;
const count = { type: "count", key: "n", per: "session" } as const;
const fileOf = (session) => join(new DiskJournal(root, session).folder, "journal.jsonl");

const id = fc.constantFrom("1", "2", "3");
const skill = fc.record({ names: fc.array(fc.string(), { minLength: 1, maxLength: 2 }) });
const by = fc.option(fc.record({ id, type: id }), { nil: undefined });
const type = fc.constant;
const record = fc.oneof(
  fc.record({ type: type("turn"), id, keepsPhase: fc.boolean() }),
  fc.record({ type: type("typed"), skill }),
  fc.record({ type: type("agent-call"), id, by, agentType: id }),
  fc.record({ type: type("skill-call"), id, by, skill, asked: fc.boolean() }),
  fc.record({ type: type("return"), id, failed: fc.boolean(), forked: fc.boolean(), agentId: id }),
  fc.record({ type: type("start"), agentId: id, agentType: id }),
  fc.record({ type: type("trace"), agentId: id, origin: fc.oneof(type("fork"), fc.record({ callId: id })) }),
);

test("a process for each record, with snapshots on the way, ends in the state that one process would", () => {
  fc.assert(
    fc.property(fc.array(record, { minLength: 80, maxLength: 160 }), (records) => {
      const session = `s${serial++}`;
      const expected = emptyState();
      for (const each of records) {
        new DiskJournal(root, session).record(each);
        apply(expected, each);
      }
      const journal = new DiskJournal(root, session);
      expect(journal.state).toEqual(expected);
      expect(existsSync(join(journal.folder, "snapshot.json"))).toBe(true);
    }),
    { numRuns: 20 },
  );
});

test("processes that write at once lose nothing", async () => {
  const script = `import { DiskJournal } from ${JSON.stringify(new URL("journal.ts", import.meta.url).href)};
    for (let i = 0; i < 100; i++) new DiskJournal(process.argv[1], "shared").record(${JSON.stringify(count)});`;
  const args = ["--import", "tsx", "--input-type=module", "--eval", script, root];
  await Promise.all([1, 2, 3, 4].map(() => promisify(execFile)(process.execPath, args)));
  expect(new DiskJournal(root, "shared").state).toMatchObject({ damaged: false, sessionCounts: { n: 400 } });
});

test.each([
  ["a torn line", (file) => appendFileSync(file, '\n{"version":1,"ty')],
  ["a newer format", (file) => appendFileSync(file, '{"version":99,"type":"count"}\n')],
  ["an unknown record", (file) => appendFileSync(file, '{"version":1,"type":"new"}\n')],
  ["an emptied file", (file) => writeFileSync(file, "")],
  ["zeroes", (file) => writeFileSync(file, Buffer.alloc(readFileSync(file).length))],
])("%s is damage until the next turn", (session, damage) => {
  new DiskJournal(root, session).record(count);
  damage(fileOf(session));
  expect(new DiskJournal(root, session).state.damaged).toBe(true);
  new DiskJournal(root, session).record({ type: "turn", id: "2", keepsPhase: false });
  expect(new DiskJournal(root, session).state).toMatchObject({ damaged: false, turn: { id: "2" } });
});

test("a damaged snapshot costs nothing", () => {
  for (let i = 0; i < 200; i++) new DiskJournal(root, "long").record(count);
  writeFileSync(join(new DiskJournal(root, "long").folder, "snapshot.json"), "{broken");
  expect(new DiskJournal(root, "long").state).toMatchObject({ damaged: false, sessionCounts: { n: 200 } });
});

test("a session expires after seven days without a record", () => {
  for (const [session, days] of [
    ["old", 7.1],
    ["recent", 6.9],
  ] as const) {
    new DiskJournal(root, session).record(count);
    const then = new Date(Date.now() - days * 86_400_000);
    utimesSync(fileOf(session), then, then);
  }
  removeExpiredSessions(root);
  expect(["old", "recent"].filter((session) => existsSync(fileOf(session)))).toEqual(["recent"]);
});

test("no text gives a file name that leaves its folder, or that another text gives", () => {
  fc.assert(
    fc.property(fc.string(), fc.string(), (a, b) => {
      expect(fileNameFor(a)).toMatch(/^[a-z0-9_-]*$/);
      expect(fileNameFor(a) === fileNameFor(b)).toBe(a === b);
    }),
  );
});
