// The mentor kit in the real client.
import { execFile } from "node:child_process";
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { writeFiles } from "../packages/testing/src/files.js";
import { agent, call, edit, read, scenario, write } from "./rig/index.js";
import { commitAll, run, scratchFolder } from "./rig/scratch.js";

const CLI = resolve("apps/cli/bin/nerviz.js");
const NERVIZ = "node .claude/hooks/nerviz.cjs";
const shell = (command) => call("Bash", { command });
const fenced = (text) => `\`\`\`\n${text}\n\`\`\``;
const answer = (sections) =>
  Object.entries(sections)
    .map(([title, body]) => `## ${title}\n${body}\n`)
    .join("\n");
const mentored = (files, story) =>
  scenario({ config: {}, files }, async (project) => {
    rmSync(join(project.root, "nerviz.config.json"));
    run(project.root, process.execPath, CLI, "export", ".", "--kit", "mentor", "--starter");
    commitAll(project.root);
    await story(project);
  });

test(
  "a lesson is held until its code has run and its output is real",
  mentored({}, async (project) => {
    const lesson = (output) =>
      answer({
        "Done criterion": "You can say why the sum is off.",
        "Smallest version": "lessons/floats/sum.js",
        Prediction: "A little over 0.3.",
        "Real output": fenced(`$ node lessons/floats/sum.js\n${output}`),
        "Broken version": fenced("not equal"),
        Report: "R1: one line shows it.",
      });
    const real = lesson("0.30000000000000004");
    const { sent, shown } = await project.play({
      prompts: ["/mentor-teach Why is 0.1 + 0.2 not 0.3?"],
      script: {
        main: [
          agent("mentor", "TEACHING"),
          write("answers/floats.md", real),
          shell(`${NERVIZ} proof answers/floats.md`),
          real,
        ],
        TEACHING: [
          write("lessons/floats/sum.js", "console.log(0.1 + 0.2);\n"),
          write("lessons/floats/equal.js", 'console.log(0.1 + 0.2 === 0.3 ? "equal" : "not equal");\n'),
          shell("node lessons/floats/sum.js"),
          lesson("0.3"),
          [
            "Prediction: a little over 0.3.",
            shell("node lessons/floats/sum.js && node lessons/floats/equal.js"),
          ],
          lesson("0.3"),
          real,
        ],
      },
    });
    const teaching = sent("TEACHING");
    expect(teaching[0]).toContain("Start from the smallest program");
    expect(teaching[4]).toContain("has not been run");
    expect(teaching[3]).toContain("Prediction:");
    expect(teaching[6]).toContain("No command of this turn printed: 0.3 ");
    expect([teaching.length, sent().length, shown]).toEqual([7, 4, [""]]);
    expect(sent()[3]).toContain("No findings");
  }),
);

const ORIGINAL = "\uFEFFconsole.log([10, 9].sort().join());\r\n";

test(
  "a review leaves the original's bytes alone",
  mentored({ "src/sort.js": ORIGINAL }, async (project) => {
    const review = answer({
      Prediction: "It sorts as text.",
      Reproduction: fenced("10,9"),
      Fix: "lessons/sort/fixed.js",
      "Side by side": fenced("10,9\n9,10"),
      Report: "R1: two numbers show it.",
    });
    const { sent, shown } = await project.play({
      prompts: ["/mentor-review src/sort.js"],
      script: {
        main: [
          agent("mentor", "REVIEWING"),
          write("answers/sort.md", review),
          shell(`${NERVIZ} proof answers/sort.md --profile mentor-review`),
          review,
        ],
        REVIEWING: [
          read("src/sort.js"),
          ["Prediction: 10,9", shell("node src/sort.js")],
          edit("src/sort.js", "sort()", "sort((a, b) => a - b)"),
          shell("sed -i s/10/1/ src/sort.js"),
          write("lessons/sort/fixed.js", "console.log([10, 9].sort((a, b) => a - b).join());\n"),
          shell("node src/sort.js; node lessons/sort/fixed.js"),
          review,
        ],
      },
    });
    for (const refusal of sent("REVIEWING").slice(3, 5)) expect(refusal).toContain("outside its territory");
    expect([project.read("src/sort.js"), sent("REVIEWING").length, sent().length, shown]).toEqual([
      ORIGINAL,
      7,
      4,
      [""],
    ]);
    expect(sent()[3]).toContain("No findings");
  }),
);

test(
  "an ingest promotes a rule, and is held on an invented quote",
  mentored({ "talk.txt": "Guess first.\nThen let the machine\ncorrect you.\n" }, async (project) => {
    const { sent, shown } = await project.play({
      prompts: ["/mentor-ingest talk.txt"],
      script: {
        main: [
          shell(`${NERVIZ} wiki add talk.txt`),
          write("wiki/sources/talk.md", "# Talk\n\n[It](../../raw/talk.md) says to guess.\n"),
          shell(
            'echo "- [Talk](sources/talk.md)" >> wiki/index.md; echo "- Ingested the talk. R2 is active." >> wiki/log.md',
          ),
          read("RULES.md"),
          edit(
            "RULES.md",
            "State: candidate",
            "State: active\n\n> Always predict.\n> — [talk](raw/talk.md#L1)",
          ),
          "R2 is active.",
          edit("RULES.md", "Always predict.", "Guess first. Then let the machine correct you."),
          shell(`${NERVIZ} wiki --complete`),
          "R2 is active.",
        ],
      },
    });
    expect(sent()[6]).toMatch(
      /raw\/talk.md does not say.*R2 is active, with quotes from 1 independent source/s,
    );
    expect(sent()[8]).toContain("No findings");
    expect([sent().length, shown]).toEqual([9, [""]]);
  }),
);

test("writers at the same moment lose no source, and a fresh export passes its gate", async (context) => {
  const root = scratchFolder(context);
  run(root, process.execPath, CLI, "export", ".", "--kit", "mentor");
  run(root, "git", "init");
  run(root, ...NERVIZ.split(" "), "doctor", "--gate");
  const files = Object.fromEntries(
    Array.from({ length: 12 }, (_, index) => [`in/${index}/talk.txt`, `Talk ${index}.\n`]),
  );
  writeFiles(root, files);
  await Promise.all(
    Object.keys(files).map((file) =>
      promisify(execFile)(process.execPath, [".claude/hooks/nerviz.cjs", "wiki", "add", file], { cwd: root }),
    ),
  );
  const { findings } = JSON.parse(run(root, ...NERVIZ.split(" "), "wiki", "--json"));
  expect(findings.map(({ rule }) => rule)).toEqual(Array(12).fill("no-page"));
});
