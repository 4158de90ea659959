import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { mentorKit } from "@nerviz/blueprints";
import { scenario } from "@nerviz/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import wiki from "./index.js";
import { Words } from "./words.js";

const FILES = mentorKit({ withStarter: true }).seeds;
const [SOURCE, TOPIC] = ["raw/on-examples.md", "wiki/topics/small-runs.md"];
const changed = (path, from, to) => ({ [path]: FILES[path].replace(from, to) });
const inWiki = (files, play) =>
  scenario(
    {
      modes: [wiki],
      classes: { curator: { skills: ["compile"] } },
      options: { wiki: { complete: "compile" } },
      files: { ...FILES, ...files },
    },
    async (session, commands) => {
      await session.prompt("Go on");
      await play(session, async () => (await commands.find("wiki")).map(({ rule }) => rule), commands);
    },
  );

test.for([
  ["the example", {}, []],
  [
    "CRLF and a BOM",
    Object.fromEntries(
      Object.entries(FILES).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]),
    ),
    [],
  ],
  ["a source whose line ends were tidied", changed(SOURCE, /\n$/, "  \n\n"), []],
  ["a changed source", changed(SOURCE, "sample", "model"), ["changed-source"]],
  ["a source that is not listed", { "raw/new.md": "New." }, ["unlisted-source"]],
  ["a torn manifest", changed("raw/manifest.jsonl", /$/, '{"version":1,"fi'), ["broken-manifest"]],
  [
    "dead links",
    changed(TOPIC, /$/, "[a](a%20b.md) [[Loops|loops]] [[Hot]] `[c](c.md)` [d](https://example.com)"),
    ["dead-link", "dead-link"],
  ],
  ["a link one way", changed(TOPIC, "(../sources/on-debugging.md)", ""), ["one-way-link"]],
  ["pages that only link each other", { "wiki/a.md": "[[b]]", "wiki/b.md": "[[a]]" }, ["orphan", "orphan"]],
  [
    "a quote on a source's page that it does not say",
    changed("wiki/sources/on-debugging.md", "do not start", "start"),
    ["invented-quote"],
  ],
  [
    "a quote with no source, and a box",
    changed(TOPIC, /$/, "\n> Trust me.\n\n> [!NOTE]\n> Mind.\n"),
    ["unsourced-quote"],
  ],
  ["a quote in the wrong place", changed("RULES.md", "#L8", "#L5"), ["misplaced-quote"]],
  [
    "a second source that is invented",
    changed("RULES.md", "I take things away", "I add things"),
    ["invented-quote", "rule-state"],
  ],
  [
    "two sources of one origin",
    changed("raw/manifest.jsonl", '"origin":"on-debugging"', '"origin":"On-examples"'),
    ["rule-state"],
  ],
  [
    "a candidate with two sources",
    changed("RULES.md", "State: active", "**Estado:** candidate"),
    ["rule-state"],
  ],
  ["an id twice", changed("RULES.md", "## R3", "## R2"), ["duplicate-rule"]],
])("%s", ([, files, expected]) =>
  inWiki(files, async (_, rules) => expect(await rules()).toEqual(expected))(),
);

describe("a quote", () => {
  const words = new Words(
    "# Título\r\n\r\n> “Não é **assim**,” she said — it’s\r\n> a loop: i < 10, from -1.\r\n先运行\r\n代码".normalize(
      "NFD",
    ),
  );

  test.for([
    ['"Não é assim," she said - it\'s a loop', 3],
    ["she said […] from -1", 3],
    ["a loop: `i < 10`", 4],
    ["先运行代码", 5],
    ["from -1 […] she said", undefined],
    ["i > 10", undefined],
    ["i < 1", undefined],
    ["from 1", undefined],
    ["he said", undefined],
    ["[…]", undefined],
  ])("%s starts on line %s", ([quote, line]) => expect(words.lineOf(quote)).toBe(line));

  test("is found however the source wraps", () => {
    const parts = fc.array(
      fc.tuple(
        fc.constantFrom("café", "don’t", "a", "3.5", "“so”", "x=1"),
        fc.constantFrom(" ", "\n", "\r\n", "\n\n> "),
      ),
      { minLength: 1 },
    );
    fc.assert(
      fc.property(parts, fc.nat(), (all, start) => {
        const quote = all.slice(start % all.length).map(([word]) => word.normalize("NFD").replace("’", "'"));
        expect(new Words(all.flat().join("")).lineOf(quote.join(" "))).toBeGreaterThan(0);
      }),
    );
  });
});

test(
  "a source never changes and the log only grows, by any tool",
  inWiki({}, async (session) => {
    await session.edit(SOURCE, "sample", "model").blocks("[source-unchanged]");
    await session.shell("rm -r raw").blocks();
    await session.shell(`sed -i s/a/b/ ${SOURCE}`).blocks();
    await session.write("raw/manifest.jsonl", "").blocks("[append-only]");
    await session.edit("wiki/log.md", "R3.", "R3. And R4.").blocks("[append-only]");
    await session
      .shell('echo "- $(date)" >> wiki/log.md', () =>
        appendFileSync(join(session.root, "wiki/log.md"), "- Today\n"),
      )
      .passes();
    await session.stop().passes();
    await session.prompt("Go on");
    await session.shell("node tidy.js", () => session.put({ "wiki/log.md": "# Log\n" }));
    await session.stop().blocks("[append-only]");
  }),
);

test(
  "the stop is held on new faults only",
  inWiki({ "wiki/old.md": "[Gone](gone.md)" }, async (session) => {
    await session.edit("wiki/old.md", "[", "# Old\n[");
    await session.stop().passes();
    await session.prompt("Go on");
    await session.edit("RULES.md", "what you expect", "what you fear");
    expect((await session.stop().blocks("does not say")).reason).not.toContain("gone.md");
  }),
);

test(
  "a new source is listed in place or copied, once, and needs its page only when the work is to be complete",
  inWiki(
    { "Notes/On Examples.txt": Buffer.from("\uFEFFCafé.", "utf16le") },
    async (session, rules, commands) => {
      const add = async (file) => (await commands.run("wiki add", { operands: [file] })).text;
      await session.write("raw/talk.md", "Draft.").passes();
      await session.write("raw/talk.md", "A talk.").passes();
      await session.shell("nerviz wiki add raw/talk.md", () => add("raw/talk.md"));
      await session.write("raw/talk.md", "Other.").blocks();
      await session.stop().passes();

      await session.prompt("/compile");
      await session.edit("wiki/hot.md", "Start", "Begin");
      await session.stop().blocks("wiki/sources/talk.md");
      expect(await add("Notes/On Examples.txt")).toContain("Stored raw/on-examples-2.md");
      expect(await add("Notes/On Examples.txt")).toContain("already");
      await expect(add("none.pdf")).rejects.toThrow("as text first");
      expect(await rules()).toEqual(["no-page", "no-page"]);
    },
  ),
);
