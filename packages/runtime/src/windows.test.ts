import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { block, defineMode } from "@nerviz/core";
import type { Plan, Platform } from "@nerviz/core/engine";
import { afterAll, expect, test } from "vitest";
import { answer, liveEngine } from "./live.js";

// The project is a real folder, for the state. To the path logic it is a junction to E:\work\app.
const root = mkdtempSync(join(tmpdir(), "nerviz-"));
afterAll(() => rmSync(root, { recursive: true }));

const onDisk = ["E:", "E:/work", "E:/work/app", "E:/work/app/docs", "E:/work/app/src"];
const windows: Platform = {
  os: "win32",
  env: { TEMP: "C:\\Users\\Ana\\AppData\\Local\\Temp" },
  home: "C:\\Users\\Ana",
  realPath: (path) =>
    path.endsWith(root.slice(-6))
      ? "E:\\work\\app"
      : onDisk
          .find((each) => each.toLowerCase() === posix.normalize(path).toLowerCase())
          ?.replaceAll("/", "\\"),
  readLink: () => undefined,
  readText: () => undefined,
};
const territory = defineMode({
  name: "territory",
  description: "Refuses a write outside the territory.",
  hooks: { beforeWrite: (write, { actor }) => (actor.mayWrite(write) ? undefined : block(write.path)) },
});
const writer = { name: "docs", skills: [], agents: ["writer"], overrides: {}, cannotCall: [], sticky: false };
const plan: Plan = {
  id: "1",
  notices: [],
  setup: {},
  classes: [{ ...writer, writeAllow: ["docs/**", "!docs/api/**", "!docs/index.md"] }],
  modes: [
    {
      name: "territory",
      stage: "judge",
      allowable: false,
      hooks: ["beforeWrite"],
      tools: [],
      options: {},
      level: "block",
      timeoutSeconds: 30,
      maxBlocks: 3,
    },
  ],
};

async function refusalOf(file_path: string, cwd = "E:\\work\\app") {
  const call = { hook_event_name: "PreToolUse", tool_name: "Write", tool_input: { file_path, content: "" } };
  const input = JSON.stringify({ session_id: "s", cwd, agent_type: "writer", ...call });
  return (await answer(input, liveEngine({ root, plan, platform: windows, loadMode: async () => territory })))
    .stderr;
}

const ROOTS = [
  "E:\\work\\app\\",
  "E:/work/app/",
  "e:\\WORK\\App\\",
  "/e/work/app/",
  "/cygdrive/e/work/app/",
  "\\\\?\\E:\\work\\app\\",
  "",
  ".\\",
  "..\\app\\",
];

test.each(ROOTS)("the project spelled %j gets the same verdicts", async (prefix) => {
  expect(await refusalOf(`${prefix}docs\\new\\a.md`)).toBe("");
  expect(await refusalOf(`${prefix}DOCS\\a.md`)).toBe("");
  expect(await refusalOf(`${prefix}SRC\\a.ts`)).toBe("src/a.ts");
  expect(await refusalOf(`${prefix}docs\\..\\src\\a.ts`)).toBe("src/a.ts");
  expect(await refusalOf(`${prefix}docs\\API\\a.md`)).toBe("docs/API/a.md");
});

test.each(["docs\\index.md.", "docs\\index.md ", "docs\\index.md::$DATA"])(
  "%j is the file itself",
  async (path) => {
    expect(await refusalOf(path, "/e/work/app")).toBe("docs/index.md");
  },
);

test("outside the project, only scratch space is writable", async () => {
  expect(await refusalOf("c:\\users\\ana\\appdata\\local\\temp\\a")).toBe("");
  expect(await refusalOf("/c/Users/Ana/.claude/plans/a.md")).toBe("");
  expect(await refusalOf("C:\\Users\\Ana\\a")).toBe("C:/Users/Ana/a");
  expect(await refusalOf("D:\\work\\app\\docs\\a")).toBe("D:/work/app/docs/a");
  expect(await refusalOf("E:\\work\\app2\\docs\\a")).toBe("E:/work/app2/docs/a");
  expect(await refusalOf("\\\\server\\share\\docs\\a")).toBe("//server/share/docs/a");
});
