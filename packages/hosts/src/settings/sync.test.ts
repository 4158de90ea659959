import fc from "fast-check";
import { expect, test } from "vitest";
import { registrationsFor } from "../claude-code/registration.js";
import { parseSettings as parse } from "./file.js";
import { isRegistered, syncSettings } from "./sync.js";

const parseSettings = (text) => parse(text, { path: ".claude/settings.json", blank: "{}\n" });
const mode = (hooks, more) => ({ name: "m", stage: "judge", hooks, tools: [], timeoutSeconds: 30, ...more });
const needed = registrationsFor([mode(["beforeWrite", "stop"])]);
const sync = (text, registrations = needed) => syncSettings(parseSettings(text), registrations);
const theirs = { hooks: [{ type: "command", command: "say done" }] };

const settings = fc
  .record(
    {
      model: fc.string(),
      hooks: fc.dictionary(fc.constantFrom("Stop", "PreToolUse", "Setup"), fc.constant([theirs]), {
        minKeys: 1,
      }),
      env: fc.dictionary(fc.string(), fc.string()),
    },
    { requiredKeys: [] },
  )
  .chain((value) =>
    fc.constantFrom("", "  ", "    ", "\t").map((indent) => JSON.stringify(value, null, indent)),
  )
  .chain((text) => fc.constantFrom(text, `${text}\n`, `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`));

test("adding our entries repeats itself, and taking them out gives back every byte", () => {
  fc.assert(
    fc.property(settings, (text) => {
      const synced = sync(text);
      expect(needed.every((each) => isRegistered(parseSettings(synced).tree, each))).toBe(true);
      expect(sync(synced)).toBe(synced);
      expect(sync(synced, [])).toBe(text);
    }),
  );
});

test("only PreToolUse blocks on failure, and a tool pattern is anchored", () => {
  const { hooks } = JSON.parse(
    sync("{}", registrationsFor([mode(["beforeTool"], { tools: ["mcp__db__*"] })])),
  );
  expect(Object.keys(hooks).filter((event) => hooks[event][0].hooks[0].onFailure)).toEqual(["PreToolUse"]);
  expect(hooks.PreToolUse[0].matcher).toBe("^(Agent|Skill|Workflow|mcp__db__.*)$");
});

test("a handler of ours inside the user's entry, or repeated, ends up alone and once", () => {
  const [ours] = needed[0].entry.hooks;
  const text = JSON.stringify({
    hooks: { Stop: [{ hooks: [ours, ...theirs.hooks] }, { hooks: [ours] }, { hooks: [ours] }] },
  });
  expect(JSON.parse(sync(text)).hooks.Stop).toEqual([
    theirs,
    needed.find(({ event }) => event === "Stop").entry,
  ]);
});

test("entries that send more than is needed will do, but not ones that send less or give up sooner", () => {
  const { tree } = parseSettings(sync("{}"));
  const isCovered = (each) =>
    registrationsFor([each]).every((registration) => isRegistered(tree, registration));
  const modes = [
    mode(["stop"]),
    mode(["beforeRead"]),
    mode(["sessionEnd"]),
    mode(["stop"], { timeoutSeconds: 600 }),
  ];
  expect(modes.map(isCovered)).toEqual([true, false, false, false]);
});

test.each(['{ "a": 1, }', "// c\n{}", "[]", '{ "hooks": [] }', '{ "hooks": { "Stop": {} } }'])(
  "%j is refused",
  (text) => {
    expect(() => sync(text)).toThrow(/^\.claude\/settings\.json:1: /);
  },
);

test("another project's launcher is not ours, and the user's choice of Node stays", () => {
  const other = { hooks: [{ type: "command", command: "node", args: ["api/.claude/hooks/nerviz.cjs"] }] };
  const text = sync(JSON.stringify({ hooks: { Stop: [other] } })).replaceAll('"node"', '"/opt/bin/node"');
  expect(JSON.parse(text).hooks.Stop).toHaveLength(2);
  expect(sync(text)).toBe(text);
});
