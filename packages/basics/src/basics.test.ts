import { mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import * as basics from "./index.js";
import * as wording from "./wording.js";

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "nerviz-basics-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("text reads the same in every encoding that editors save", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), (text) => {
      const marked = `\ufeff${text}`;
      const forms = [
        Buffer.from(marked),
        Buffer.from(marked, "utf16le"),
        Buffer.from(marked, "utf16le").swap16(),
      ];
      expect(forms.map(basics.decodeText)).toEqual([text, text, text]);
    }),
  );
});

test("a path that cannot be there is nothing, and no error", () => {
  const file = join(scratch(), "file");
  writeFileSync(file, "");
  const inside = join(file, "inside");
  expect([basics.statsOf(inside), basics.linkStatsOf(inside), basics.readText(inside)]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect([basics.namesIn(file), basics.entriesIn(file), basics.ctimeOf(inside)]).toEqual([[], [], 0]);
});

test("a link that leads nowhere has stats of its own only", () => {
  const link = join(scratch(), "link");
  symlinkSync("nowhere", link);
  expect([basics.statsOf(link), basics.linkStatsOf(link)?.isSymbolicLink()]).toEqual([undefined, true]);
});

test("a write that fails leaves no draft", () => {
  const folder = scratch();
  basics.writeAtomically(join(folder, "taken/file"), "text");
  expect(() => basics.writeAtomically(join(folder, "taken"), "text")).toThrow();
  expect(readdirSync(folder)).toEqual(["taken"]);
});

test.for([
  [wording.listOf(["a", "b", "a", "c", "d"], 2), "a, b and 2 more"],
  [wording.firstOf(["a", "b", "c"], 1).join("|"), "a|and 2 more"],
  [wording.plural(1, "file"), "1 file"],
  [wording.plural(1_200_000, "file"), "1,200,000 files"],
  [wording.shortened("ab😀", 3), "ab…"],
])("%s", ([given, wanted]) => expect(given).toBe(wanted));

test("a stored record of another version is nothing", () => {
  const records = ['{"version":1}', '{"version":2}', '{"version":1', "[1]", undefined];
  expect(records.flatMap((json) => basics.parseVersioned(json, 1) ?? [])).toEqual([{ version: 1 }]);
});
