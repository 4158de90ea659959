import { scenario } from "@nerviz/testing";
import { describe, expect, test } from "vitest";
import { undefinedNames } from "./diagrams.js";
import spec from "./index.js";

const FILE = "docs/use-cases/UC-001-refund/UC-001-spec.md";
const OTHER = FILE.replaceAll("001", "002");
const text = (status) =>
  `---\nstatus: ${status}\n---\n## Goal\nA refund.\n## Flow\nThe customer asks.\n## Rules\n- **R1.** Once.\n- R10: In full.\n## Failures\n| F1 | Too late |\n## Open questions\nNone.\n## Checklist\n- [ ] R1 in the domain\n`;
const holding = (files, play) =>
  scenario(
    {
      modes: [spec],
      classes: { executor: { agents: ["developer"] } },
      options: { spec: { builders: "executor" } },
      files,
    },
    async (session, commands) => {
      await session.prompt("Go on");
      await play(session, commands);
    },
  );

describe("approval", () => {
  test(
    "is asked of the user, by any tool and for any later status",
    holding({ [FILE]: `\uFEFF${text("draft").replaceAll("\n", "\r\n")}` }, async (session) => {
      await session.edit(FILE, "A refund", "One refund").passes();
      await session.edit(FILE, "draft", "Approved ✅").asks("Do you approve");
      await session.edit(FILE, "draft", "implemented-blocked").asks();
      await session.shell(`sed -i s/draft/approved/ ${FILE}`).blocks("Use Edit");
      await session.shell(`sed -i s/Once/Twice/ ${FILE}`).passes();
      await session.write(OTHER, text("approved")).asks();
    }),
  );

  test.for([
    ["## Goal\nA refund.", "", '"Goal" is missing'],
    ["The customer asks.", "<!-- later -->", '"Flow" is empty'],
    ["None.", "- Who pays the fee?", "Who pays the fee?"],
    ["## Rules", "```mermaid\nsequenceDiagram\nCustomer->>Bank: asks\n```\n## Rules", '"Bank"'],
  ])("is not asked for with %j as %j", ([from, to, words]) =>
    holding({}, (session) => session.write(FILE, text("approved").replace(from, to)).blocks(words))(),
  );

  test(
    "by a script is found at the stop, and the user's own is not",
    holding({ [FILE]: text("draft"), [OTHER]: text("draft") }, async (session) => {
      await session.edit(OTHER, "A refund", "One refund");
      session.put({ [OTHER]: text("approved") });
      await session.stop().passes();
      await session.prompt("Go on");
      await session.shell("node approve.js", () => session.put({ [FILE]: text("approved") }));
      await session.stop().blocks(FILE);
    }),
  );
});

describe("code", () => {
  const files = { [FILE]: text("draft"), [OTHER]: text("approved") };
  const started = async (session) => {
    const developer = session.agent("developer");
    await developer.start();
    return developer;
  };

  test(
    "waits for the spec that the prompt names, and binds only a builder",
    holding(files, async (session) => {
      await session.prompt("Build uc-001, which UC-002 needs");
      const developer = await started(session);
      await session.prompt("Meanwhile, a question");
      await developer.write("src/a.ts").blocks(FILE, "draft");
      await session.write("src/b.ts").passes();
      session.put({ [FILE]: text("approved") });
      await developer.write("src/a.ts").passes();
      session.put({ [FILE]: text("draft") });
      await developer.write("src/a.ts").blocks();
    }),
  );

  test(
    "goes by the agent's own task first",
    holding(files, async (session) => {
      await session.prompt("Leave UC-001, and build the other");
      await session.send("PreToolUse", {
        tool_name: "Agent",
        tool_input: { subagent_type: "developer", prompt: `Build ${OTHER}` },
      });
      const developer = session.agent("developer");
      await developer.send("SubagentStart");
      await developer.write("src/a.ts").passes();
    }),
  );

  test("with no spec named needs any that is approved", async () => {
    await holding(files, async (session) => (await started(session)).write("src/a.ts").passes())();
    await holding({ [FILE]: text("draft") }, async (session) =>
      (await started(session)).write("src/a.ts").blocks(),
    )();
  });
});

test(
  "implemented needs each item ticked, and a test for each requirement",
  holding(
    { [FILE]: text("approved"), "test/other.test.ts": "UC-0012 R1 R10 F1", "src/a.ts": "UC-001 R1 R10 F1" },
    async (session, commands) => {
      const closing = () => session.edit(FILE, "status: approved", "status: implemented");
      await closing().blocks("R1 in the domain", "UC-001 and R1.", "UC-001 and F1.");
      await session.edit(FILE, "[ ]", "[x]").passes();
      await session.write(
        "tests/test_uc_001.py",
        "def test_r10_in_full(): ...\ndef test_f1_too_late(): ...\n",
      );
      expect(await commands.find("spec")).toMatchObject([
        { severity: "warning", line: 9, message: "No test file names both UC-001 and R1." },
      ]);
      await session.write("test/refund.test.ts", 'test("UC-001", () => { const r1 = post("r1"); })');
      await closing().blocks("UC-001 and R1.");
      await session.write("test/refund.test.ts", "class Uc001Test { void testR1() {} }");
      expect(await commands.find("spec")).toEqual([]);
      await session.write("test/refund.test.ts", 'test("UC-001 R1: once")');
      await closing().passes();
      await session.stop().passes();
    },
  ),
);

test.for([
  [
    "sequenceDiagram\nactor C as The customer\nparticipant L as Ledger\nC->>+L: pays (R2)\nL-->>Mailer: sends",
    ["Ledger", "R2", "Mailer"],
  ],
  [
    "stateDiagram-v2\nstate check <<choice>>\n[*] --> PaidOut\nPaidOut --> check\ncheck --> Void: R1",
    ["Void"],
  ],
  ["erDiagram\nCUSTOMER ||--o{ ORDER : places\nPAID_OUT {", ["ORDER"]],
  ['classDiagram\nclass Customer\nCustomer "1" --> "*" Invoice', ["Invoice"]],
  ["flowchart TD\nF7[Anything] --> F8\nF8 -->|R3| B[Refuse under R1]", ["R3"]],
])("a diagram's undefined names: %s", ([diagram, names]) => {
  const pages = [
    { path: "a.md", text: `\`\`\`mermaid\n${diagram}\n\`\`\`\n` },
    { path: "b.md", text: "R1. The customer is paid out." },
  ];
  expect(undefinedNames(pages, "[RF]\\d+").map(({ name }) => name)).toEqual(names);
});
