import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { block, defineMode } from "@nerviz/core";
import { scenario } from "@nerviz/testing";
import { expect, test } from "vitest";
import proof from "./index.js";

const play = (options, files, steps, others = []) =>
  scenario(
    { modes: [proof, ...others], options: { proof: { execution: false, ...options } }, files },
    async (session) => {
      await session.prompt("Go.").passes();
      await steps(session);
    },
  );
const todo = { file: "TODO.md" };
const sections = ["Prediction", "Real output"];
const GOOD = "## Prediction\n3\n## Real output\n```\n3\n```";

test(
  "open items hold a turn that did work, within the budget",
  play({ todo }, {}, async (session) => {
    const list = "\ufeff- [x] parse\r\n* [ ] print the total\r\n```\r\n- [ ] an example\r\n```\r\n";
    writeFileSync(join(session.root, "TODO.md"), list, "utf16le");
    await session.prompt("A question.");
    await session.stop().passes();
    await session.write("notes.md", "x");
    expect((await session.stop().blocks()).reason).toMatchInlineSnapshot(`
      "TODO.md still has an open item. [todo]
        line 2: print the total
      Do the work and tick each box. If an item cannot be done, leave it open and tell the user why."
    `);
    await session.stop().blocks();
    await session.stop().blocks();
    await session.stop().warns("print the total");
    await session.prompt("Another question.");
    await session.stop().passes();
  }),
);

test(
  "a ticked list and a missing one pass, and an unreadable one is told",
  play({ todo }, {}, async (session) => {
    await session.write("notes.md", "x");
    await session.stop().passes();
    await session.write("TODO.md/inside", "x");
    await session.stop().warns("TODO.md cannot be read");
  }),
);

test(
  "the list and the answer are the main thread's, once its agents are done",
  play({ todo, sections }, { "TODO.md": "- [ ] add" }, async (session) => {
    const agent = session.agent("developer");
    await agent.start();
    await agent.write("a.py", "1");
    await session.write("notes.md", "x");
    await session.stop("Waiting.").passes();
    await agent.stop().passes();
    await session.stop().blocks("add", "Prediction");
    await session.edit("TODO.md", "[ ]", "[x]");
    await session.stop(GOOD).passes();
  }),
);

test(
  "with `for`, they are that agent's alone",
  play({ todo, sections, for: "mentor" }, { "TODO.md": "- [ ] add" }, async (session) => {
    const mentor = session.agent("mentor");
    await mentor.start();
    await mentor.write("a.py", "1");
    await mentor.stop().blocks("add", "Prediction");
    await mentor.edit("TODO.md", "[ ]", "[x]");
    await mentor.stop(GOOD).passes();
    await session.write("b.py", "1");
    await session.stop().passes();
  }),
);

test(
  "only a turn with code needs the sections",
  play({ sections }, {}, async (session) => {
    await session.write("notes.md", "x");
    await session.stop().passes();
    await session.write("a.py", "1");
    expect((await session.stop("## Prediction\n").blocks()).reason).toMatchInlineSnapshot(`
      "Your closing answer lacks what this project requires: [answer]
      The section "Prediction" is empty. [empty-section]
        Fill it in.
      The section "Real output" is missing. [missing-section]
        Add it under the heading: ## Real output
      Give the whole answer again."
    `);
    await session.prompt("Stop. What is a monad?");
    await session.stop("A monoid.").passes();
  }),
);

const holdsOnce = defineMode({
  name: "other",
  description: "Holds the first stop.",
  defaults: { maxBlocks: 1 },
  hooks: { stop: () => block("Not yet.") },
});

test(
  "the answer that really closes the turn is judged, after another gate has held it",
  play(
    { sections },
    {},
    async (session) => {
      await session.write("a.py", "1");
      await session.stop(GOOD).blocks("Not yet.");
      await session.stop("Done now.").blocks("Prediction");
    },
    [holdsOnce],
  ),
);

test(
  "a missing file of rules is the user's to mend",
  play({ cite: { file: "RULES.md" } }, {}, async (session) => {
    await session.write("a.py", "1");
    await session.stop("By R1.").warns("RULES.md", "modes.proof.cite.file");
    session.put({ "RULES.md": "R12. Small steps." });
    await session.stop("By R1.").blocks("R1 is cited");
  }),
);
