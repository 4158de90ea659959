import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scenario } from "@nerviz/testing";
import { expect, test } from "vitest";
import proof from "./index.js";

const options = { prediction: true, sections: ["Prediction", "Real output"], cite: { file: "RULES.md" } };
const GOOD = "## Prediction\n3\n## Real output\n3";
const setup = (more = {}) => ({
  modes: [proof],
  options: { proof: { ...options, ...more } },
  files: { "RULES.md": "\ufeff## R1\r\n**R12**: Small steps.\r\n", "answer.md": GOOD },
});
const rulesOf = async (commands, flags) =>
  (await commands.find("proof", { operands: ["answer.md"], flags })).map(({ rule }) => rule);

test.each([
  [
    "\ufeff### 1. **prediction:**\r\n3, by R1 and _R12_ (PR7)\r\n\r\nReal output\r\n---\r\n```\r\nR9\r\n```",
    [],
  ],
  ["## Prediction\n3\n```\n## Real output\n3\n```", ["missing-section"]],
  [
    "## Prediction\n<!-- later -->\n### Why\n## Real output\n```text\n```\n---",
    ["empty-section", "empty-section"],
  ],
  ["# Prediction\n## Real output\n3", ["empty-section"]],
  [`${GOOD}, by R2, \`R120\` and R2`, ["unknown-rule", "unknown-rule"]],
])("the answer %j has %j", (answer, rules) =>
  scenario(setup(), async (session, commands) => {
    session.put({ "answer.md": answer });
    expect(await rulesOf(commands)).toEqual(rules);
  })(),
);

test(
  "a transcript's last turn must predict, run, and leave nothing unrun",
  scenario(setup({ level: "warn" }), async (session, commands) => {
    const rules = () => rulesOf(commands, { transcript: session.transcriptFile });
    await session.prompt("Go.");
    await session.shell("ls");
    expect(await rules()).toEqual(["no-run"]);
    await session.shell("python a.py");
    await session.write("a.py", "1");
    expect(await rules()).toEqual(["no-prediction", "not-run"]);
    await session.prompt("Again.");
    await session.say("I expect 2.");
    await session.shell("echo 2 > a.py && python a.py");
    expect(await rules()).toEqual([]);
  }),
);

test(
  "the agent that `for` names is the one judged",
  scenario(setup({ for: "mentor" }), async (session, commands) => {
    await session.prompt("Go.");
    await session.shell("pytest");
    const mentor = session.agent("mentor");
    await mentor.start();
    await mentor.say("Let me see.");
    writeFileSync(mentor.transcriptFile.replace(/jsonl$/, "meta.json"), '{ "agentType": "mentor" }');
    expect(await rulesOf(commands, { transcript: session.transcriptFile })).toEqual(["no-run"]);
    await mentor.say("I expect a failure.");
    await mentor.shell("pytest").passes();
    expect(await rulesOf(commands, { transcript: session.transcriptFile })).toEqual([]);
  }),
);

test(
  "bad input is named",
  scenario(setup(), async (_, commands) => {
    await expect(commands.find("proof")).rejects.toThrow("Name one file");
    await expect(commands.find("proof", { operands: ["gone.md"] })).rejects.toThrow("gone.md");
    await expect(rulesOf(commands, { transcript: "RULES.md" })).rejects.toThrow("is not a transcript");
    await expect(scenario(setup({ cite: { file: "a", pattern: "(" } }), async () => {})()).rejects.toThrow(
      "regular expression",
    );
  }),
);

test(
  "the doctor knows what the gates lack",
  scenario(setup({ todo: {} }), async (session, commands) => {
    const statuses = async () => (await commands.doctor("proof")).map(({ status }) => status);
    expect(await statuses()).toEqual(["pass", "warn", "pass"]);
    session.put({ "TODO.md": "", "RULES.md": "None yet." });
    expect(await statuses()).toEqual(["pass", "warn"]);
    rmSync(join(session.root, "RULES.md"));
    expect(await statuses()).toEqual(["pass", "fail"]);
  }),
);
