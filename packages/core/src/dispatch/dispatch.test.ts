import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ask, block, defineMode, note, warn } from "@nerviz/core";
import { scenario } from "@nerviz/testing";
import { describe, expect, test } from "vitest";

const mode = (name, hooks, more = {}) =>
  defineMode({ name, description: name, hooks, allowable: false, ...more });
const withModes = (modes, play, more = {}) => scenario({ modes, git: false, ...more }, play);
const fails = () => {
  throw new Error("boom");
};
const refuser = mode("refuser", {
  beforeWrite: () => block("refused"),
  stop: () => block("red"),
  agentStop: () => block("red"),
});

describe("verdicts", () => {
  test(
    "all reasons arrive in one message, block outranks ask, and a warning arrives beside it",
    withModes(
      [refuser, mode("b", { beforeWrite: () => [ask("sure?"), warn("psst"), note("fyi"), block("also")] })],
      async (session) => {
        expect(await session.write("a")).toEqual({
          verdict: "block",
          reason: "refused\n\nalso",
          note: "",
          warning: "psst",
        });
      },
    ),
  );

  test(
    "a long reason is cut, hides no other, and is saved whole",
    withModes([mode("long", { beforeWrite: () => block("🙂".repeat(9000)) }), refuser], async (session) => {
      const { reason } = await session.write("a").blocks("refused");
      expect(reason.length).toBeLessThanOrEqual(4000);
      expect(reason.isWellFormed()).toBe(true);
      expect(readFileSync(reason.split("message is in ")[1], "utf8")).toContain("🙂".repeat(9000));
    }),
  );

  test(
    "level warn neither blocks nor asks, even when the mode fails",
    withModes(
      [refuser, mode("flaky", { beforeWrite: fails })],
      (session) => session.write("a").warns("would have refused", "boom"),
      { options: { refuser: { level: "warn" }, flaky: { level: "warn" } } },
    ),
  );

  test(
    "`for` picks actors by class, skill or agent, with or without a class",
    withModes(
      [refuser],
      async (session) => {
        await session.write("a").passes();
        for (const type of ["developer", "mentor"]) await session.agent(type).write("a").blocks();
        await session.agent("other").write("a").passes();
        await session.prompt("/release");
        await session.write("a").blocks();
      },
      {
        options: { refuser: { for: ["coder", "mentor", "release"] } },
        classes: { coder: { agents: "developer" } },
      },
    ),
  );
});

describe("events", () => {
  const echo = mode("echo", { beforeWrite: ({ content }) => block(JSON.stringify(content ?? null)) });
  test.each([
    ["a a", { old_string: "a", new_string: "$&$&" }, "$&$& a"],
    ["a a", { old_string: "a", new_string: "b", replace_all: true }, "b b"],
    ["\uFEFFa\r\nb\r\n", { old_string: "a\nb", new_string: "c\nd" }, "c\r\nd\r\n"],
    [Buffer.from("\uFEFFé a", "utf16le"), { old_string: "a", new_string: "b" }, "é b"],
    ["", { old_string: "", new_string: "new" }, "new"],
    ["a", { old_string: "absent", new_string: "b" }, null],
  ])("an Edit of %j with %j would give %j", (before, edit, after) =>
    withModes(
      [echo],
      async (session) => {
        const { reason } = await session.tool("Edit", { file_path: "file", ...edit });
        expect(JSON.parse(reason)).toBe(after);
      },
      { files: { file: before } },
    )(),
  );

  test(
    "a tool hook gets the tools that its mode lists, failed calls too",
    withModes(
      [
        mode(
          "mcp",
          { afterTool: ({ tool, failed }) => note(`${tool} ${failed}`) },
          { tools: () => ["mcp__db__*"] },
        ),
      ],
      async (session) => {
        await session.tool("mcp__db__query", {}).notes("mcp__db__query false");
        await session.tool("mcp__db__query", {}, fails).notes("true");
        expect((await session.skill("mcp__db__query")).note).toBe("");
        expect((await session.tool("mcp__web__mcp__db__x", {})).note).toBe("");
      },
    ),
  );

  test(
    "fixes run first, and observers last, with an outcome that they cannot change",
    withModes(
      [
        mode(
          "watch",
          { afterWrite: (_, { outcome }) => warn(`saw ${outcome.verdict}`) },
          { stage: "observe" },
        ),
        mode("judge", { afterWrite: ({ content }) => block(`judged ${content}`) }),
        mode(
          "fix",
          { afterWrite: ({ absolutePath }) => writeFileSync(absolutePath, "fixed") },
          { stage: "fix" },
        ),
        mode("meddle", { beforeWrite: () => block("no") }, { stage: "observe" }),
      ],
      async (session) => {
        const { warning } = await session.write("a", "raw").blocks("judged fixed");
        expect(warning).toMatch(/`meddle` failed[\s\S]*saw block/);
      },
    ),
  );

  test(
    "a store is private to its mode, and lasts from event to event",
    withModes(
      ["a", "b"].map((name) =>
        mode(name, {
          prompt(_, { store }) {
            store.set("../Count", (store.get("../Count") ?? 0) + 1);
            return note(`${name}${store.get("../Count")}`);
          },
        }),
      ),
      async (session) => {
        await session.prompt("one");
        await session.prompt("two").notes("a2", "b2");
      },
    ),
  );
});

describe("stop gates", () => {
  test(
    "let go after three blocks for each actor, say so, and hold again in the next turn",
    withModes([refuser], async (session) => {
      await session.prompt("go");
      for (const thread of [session, session.agent("helper")]) {
        for (let i = 0; i < 3; i++) await thread.stop().blocks("red");
        await thread.stop().warns("`refuser`", "still fails", "red");
      }
      await session.prompt("<task-notification>");
      await session.stop().warns();
      await session.write("a").blocks();
      await session.prompt("again");
      await session.stop().blocks();
    }),
  );

  test(
    "are no trap when blocks cannot be counted",
    withModes(
      [refuser],
      async (session) => {
        await session.prompt("go").warns("cannot save its state");
        await session.stop().blocks();
        await session.stop().warns("still fails");
      },
      { files: { ".nerviz": "a file, not a folder" } },
    ),
  );

  test(
    "do not fire for a compaction",
    withModes([refuser], (session) =>
      session.send("SubagentStop", { agent_id: "c", agent_type: "" }).passes(),
    ),
  );
});

describe("a mode that fails", () => {
  const spin = () => /^(a+)+$/.test(`${"a".repeat(50)}!`);
  test.each([
    ["throws", fails, "boom"],
    ["rejects", async () => fails(), "boom"],
    ["never settles", () => new Promise(() => {}), "timeoutSeconds"],
    ["never yields", spin, "timeoutSeconds"],
    ["answers a string", () => "no", 'answered "no"'],
    ["gives no reason", () => block(""), "with a text"],
  ])("and %s leaves the call to the user", (_, beforeWrite, cause) =>
    withModes([mode("bad", { beforeWrite }, { defaults: { timeoutSeconds: 0.2 } })], (session) =>
      session.write("a").asks("`bad`", cause),
    )(),
  );

  test(
    "only warns at a stop, and is failing after three failures, with a warning at each prompt",
    withModes([mode("bad", { stop: fails, beforeWrite: fails })], async (session) => {
      await session.stop().warns("boom");
      await session.stop().warns("boom");
      await session.write("a").asks();
      await session.write("a").passes();
      for (const text of ["one", "two"]) await session.prompt(text).warns("`bad` failed 3 times");
    }),
  );
});

test(
  "unreadable state asks before a write until the next prompt, and leaves reads alone",
  withModes([mode("quiet", { beforeWrite() {}, beforeRead() {} })], async (session) => {
    await session.prompt("go");
    const [name] = readdirSync(join(session.root, ".nerviz/state"));
    session.put({ [`.nerviz/state/${name}/journal.jsonl`]: "{broken\n" });
    await session.read("a").passes();
    await session.prompt("<task-notification>");
    await session.write("a").asks("cannot read its state");
    await session.prompt("again");
    await session.write("a").passes();
  }),
);

describe("the context", () => {
  const spinner = mode(
    "spinner",
    {
      async beforeWrite({ content }, { watched }) {
        await Promise.resolve();
        return watched(() => /^(a+)+$/.test(content)) ? block("only a") : undefined;
      },
    },
    { bounded: true },
  );
  test(
    "watched work is stopped at the time limit, also after an await",
    withModes(
      [spinner],
      async (session) => {
        await session.write("a", "aaa").blocks("only a");
        await session.write("a", `${"a".repeat(60)}b`).asks("spinner", "timeoutSeconds");
      },
      { options: { spinner: { timeoutSeconds: 1 } } },
    ),
  );

  const lister = mode("lister", {
    afterWrite: ({ path }, { store, session }) => store.append(`turn ${session.turn}`, path),
    stop: (_, { store, session }) => warn(`[${store.list(`turn ${session.turn}`).sort()}]`),
  });
  test(
    "a list keeps what hooks add at once, and each turn has a name of its own",
    withModes([lister], async (session) => {
      await session.prompt("one");
      await Promise.all([session.write("a"), session.write("b")]);
      await session.stop().warns("[a,b]");
      await session.prompt("two");
      await session.stop().warns("[]");
    }),
  );
});

test(
  "a topic comes up once in a session, whatever its length",
  withModes(
    [mode("a", { beforeWrite: ({ content }, { store }) => store.once(content) && warn("news") })],
    async (session) => {
      const warnings = [];
      for (const topic of ["one", "two".repeat(500), "one", "two".repeat(500)])
        warnings.push((await session.write("a", topic)).warning);
      expect(warnings).toEqual(["news", "news", "", ""]);
    },
  ),
);

test(
  "ids and keys of any length are kept",
  withModes(
    [
      mode("a", {
        beforeWrite: ({ content }, { store }) => store.append(content, 1),
        stop: (_, { store }) => block(`saved ${store.list("É".repeat(300)).length}`),
      }),
    ],
    async (session) => {
      const session_id = "s".repeat(5000);
      const call = { tool_name: "Write", tool_input: { file_path: "a", content: "É".repeat(300) } };
      await session.send("UserPromptSubmit", { session_id, prompt: "Go." }).passes();
      await session.send("PreToolUse", { session_id, tool_use_id: "t".repeat(5000), ...call }).passes();
      await session.send("Stop", { session_id }).blocks("saved 1");
    },
  ),
);

test("a mode gets a call's writes together, and a commit's files and message", () => {
  const seen = defineMode({
    name: "seen",
    description: "Tells what it is given.",
    hooks: {
      beforeWrites: ({ writes }, { read }) =>
        writes.length > 1 ? block(`${writes.map(({ path }) => path)} ${read("a.txt")}`) : undefined,
      async beforeCommit({ message, files }) {
        const told = (await files()).map(
          async (file) =>
            `${file.path} ${file.kind} ${file.source} ${await file.previous()}>${await file.content()}`,
        );
        return block(`${message}: ${(await Promise.all(told)).sort().join(", ")}`);
      },
    },
  });
  return scenario({ modes: [seen], files: { "a.txt": "1", "b.txt": "1" } }, async (session) => {
    await session.shell("touch x y").blocks("x,y 1");
    session.put({ "a.txt": "2", "c.txt": "3" });
    session.git("add", "a.txt");
    session.put({ "a.txt": "later" });
    await session
      .shell("git rm b.txt && git add c.txt && git commit -m Go")
      .blocks(
        "Go: a.txt modified index 1>2, b.txt deleted command 1>undefined, c.txt added disk undefined>3",
      );
    await session.shell("git commit --dry-run; ssh box git commit -m x").passes();
  })();
});
