// What makes a hook slow is what it loads. The benchmark times that; this names it.
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { openSession } from "@nerviz/testing";
import { expect, test, vi } from "vitest";
import { readChunk } from "../packages/runtime/src/hook/chunk-file.js";
import { writeFiles } from "../packages/testing/src/files.js";
import { CLASSES, FILES, MODES } from "./rig/all-modes.js";
import { commitAll, run, scratchFolder } from "./rig/scratch.js";

const SLOW_BUILT_INS = /^NativeModule (crypto|child_process|stream|net|tty)$/;
/** A word from each. */
const OTHER_ADAPTERS = /running shell|system_notification|complete_task|patchText|followup_message/;
/** These have no business with the calls below, and must add nothing to them. */
const IDLE = {
  lint: {},
  require: {
    together: [{ when: "api/**", also: "docs/api/**" }],
    before: [{ command: "git push", run: ["make"] }],
  },
  spec: {},
  wiki: {},
};
const SPY = `const fs = require("node:fs");
  const { openSync } = fs;
  const chunks = [];
  const atStart = process.moduleLoadList.length;
  fs.openSync = (file, ...rest) => {
    if (/[\\\\/]cache[\\\\/][^\\\\/]+\\.chunk/.test(file)) chunks.push(file);
    return openSync(file, ...rest);
  };
  process.on("exit", () => {
    const loaded = process.moduleLoadList.slice(atStart);
    fs.appendFileSync(__filename + ".log", JSON.stringify({ chunks, loaded }) + "\\n");
  });`;

test.for([
  ["a command that only looks", (session) => session.shell("git status && ls src"), 2],
  ["a Write", (session) => session.write("docs/a.md", "A\n"), 1],
])(
  "with every mode on, the hook before %s reads few scripts, and no slow part of Node",
  async ([, call, most], context) => {
    const base = scratchFolder(context);
    const [root, spy] = [join(base, "project"), join(base, "spy.cjs")];
    writeFiles(base, { "spy.cjs": SPY });
    writeFiles(root, { ...FILES, "nerviz.config.json": { classes: CLASSES, modes: { ...MODES, ...IDLE } } });
    symlinkSync(resolve("node_modules"), join(root, "node_modules"), "junction");
    run(root, process.execPath, resolve("apps/cli/bin/nerviz.js"), "build");
    commitAll(root);

    vi.stubEnv("NODE_OPTIONS", `--require ${JSON.stringify(spy)}`);
    context.onTestFinished(() => void vi.unstubAllEnvs());
    const session = openSession(root);
    await session.prompt("/design");
    await call(session).passes();
    rmSync(`${spy}.log`);
    await call(session).passes();

    const { chunks, loaded } = JSON.parse(readFileSync(`${spy}.log`, "utf8").split("\n")[0]);
    expect(chunks).toHaveLength(most);
    // One sign beyond ASCII, as in a regular expression, doubles a script's size in memory. Write it as an escape.
    for (const file of chunks) expect(readChunk(file).source.match(/.{0,30}\P{ASCII}/gu)).toBeNull();
    for (const file of chunks) expect(readChunk(file).source).not.toMatch(OTHER_ADAPTERS);
    expect(loaded.filter((name) => SLOW_BUILT_INS.test(name))).toEqual([]);
  },
);
