import { scenario } from "@nerviz/testing";
import { expect, test } from "vitest";
import proof from "../index.js";

const fenced = (text, heading = "Real output") => `## ${heading}\n\n\`\`\`\n${text}\n\`\`\`\n`;
const PRINTED =
  "\u001b[32mtotal:\u001b[0m   30\r\nTraceback (most recent call last):\r\n  File calc.py, line 2\r\nKeyError: 'café'";
const lesson = (options, play, files = {}) =>
  scenario(
    {
      modes: [proof],
      classes: { teacher: { agents: ["mentor"] } },
      options: { proof: { output: "Real output", ...options } },
      files,
    },
    play,
  );
async function runCalc(thread) {
  await thread.write("calc.py", "print(30)");
  await thread.shell("python3 calc.py", () => PRINTED);
}
const stopping = (answer, judge) =>
  lesson({}, async (session) => {
    await session.prompt("Earlier");
    await session.shell("python3 old.py", () => "total: 7");
    await session.prompt("Teach me");
    await runCalc(session);
    await session.shell("echo total: 8", () => "total: 8");
    await judge(session.stop(answer));
  })();

test.for([
  fenced("$ python3 calc.py\ntotal: 30"),
  fenced("Traceback … last):\n[... 1 line ...]\nKeyError: 'cafe\u0301'"),
  `${fenced("total: 30")}\n\`\`\`python\nprint(30)\n\`\`\`\nAs predicted.\n${fenced("anything", "Report")}`,
  "**Real output:** `total: 30`",
  "It prints 42, I think.",
])("%j passes", (answer) => stopping(answer, (stop) => stop.passes()));

test.for([
  [fenced("total: 3"), "printed: total: 3 "],
  [fenced("total: 7"), "total: 7"],
  [fenced("total: 8"), "total: 8"],
  [fenced("total: … 31"), "31"],
  [fenced("$ python3 calc.py\n[…]\n"), "shows no output"],
  ["Real output: 42", "42"],
  ["Real output:\n```\n42\n```", "42"],
  ["### 4. Real output\nIt printed\nforty-two.", "shows no output"],
])("%j is held", ([answer, words]) => stopping(answer, (stop) => stop.blocks(words)));

test(
  "output is invented also when no code was written, and the main thread may quote its agent's",
  lesson({}, async (session) => {
    await session.prompt("Teach me");
    await session.stop(fenced("total: 30")).blocks();
    const mentor = session.agent("mentor");
    await mentor.start();
    await runCalc(mentor);
    await mentor.stop();
    await session.stop(fenced("total: 30")).passes();
  }),
);

test(
  "a skill's profile binds the agent that it starts, in any language",
  lesson(
    {
      for: "teacher",
      sections: ["Lesson"],
      profiles: { revisar: { sections: ["Correção"], output: ["Reprodução"] } },
    },
    async (session) => {
      await session.prompt("Hello");
      const [plain, reviewing] = [session.agent("mentor"), session.agent("mentor")];
      await plain.start();
      await runCalc(plain);
      await plain.stop("Done.").blocks('"Lesson"');
      await session.prompt("/revisar calc.py");
      await reviewing.start();
      await reviewing.write("fix.py", "print(3)");
      await reviewing.shell("python3 fix.py", () => "3");
      expect(
        (await reviewing.stop(fenced("4", "Reprodução")).blocks("Correção", "printed: 4")).reason,
      ).not.toContain("Lesson");
    },
  ),
);

test(
  "an answer cites enough rules, and has the sections that the active ones add",
  lesson(
    { cite: { file: "RULES.md", atLeast: 5 } },
    async (session) => {
      await session.prompt("Teach me");
      await runCalc(session);
      expect(
        (await session.stop("R1, and R1 again.").blocks("at least 2 rules", '"Trade-offs"')).reason,
      ).not.toContain("History");
      await session.stop("## Trade-offs\nR1 against R2.").passes();
    },
    {
      "RULES.md":
        "## R1: Weigh\nState: active\nSection: Trade-offs\n## R2: Recall\nState: candidate\nSection: History\n",
    },
  ),
);
