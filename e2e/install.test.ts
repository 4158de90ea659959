import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { openSession } from "@nerviz/testing";
import { expect, test } from "vitest";
import { writeFiles } from "../packages/testing/src/files.js";
import { commitAll, run, scratchFolder } from "./rig/scratch.js";
import { REPOSITORY, tool } from "./rig/tools.js";

const TSC = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const TSC_FLAGS = ["--noEmit", "--strict", "--module", "nodenext"];
const NODE_TYPES = ["--types", "node", "--typeRoots", join(REPOSITORY, "node_modules/@types")];
const CONFIG = "nerviz.config.ts";

/** A repository of the working tree as it is, committed or not. */
function snapshot(target) {
  const files = run(REPOSITORY, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0")) {
    if (file && existsSync(join(REPOSITORY, file))) cpSync(join(REPOSITORY, file), join(target, file));
  }
  commitAll(target);
  return `git+${pathToFileURL(target)}`;
}

// npm builds every package from source on the way.
test("an install from git guards a project", { timeout: 900_000 }, async (context) => {
  const base = scratchFolder(context);
  const root = join(base, "my project");
  const typeCheck = () => run(root, process.execPath, TSC, ...TSC_FLAGS, ...NODE_TYPES, CONFIG);
  writeFiles(root, { "package.json": { name: "my-project", private: true } });

  const url = snapshot(join(base, "nerviz"));
  run(root, "npm", "install", "--save-dev", "--prefer-offline", "--no-audit", "--no-fund", url);
  const installed = readdirSync(join(root, "node_modules"), { recursive: true });
  expect(installed.filter((path) => path.includes("@anthropic-ai"))).toEqual([]);
  // npm also installs this lock file's packages, in the clone that it builds in.
  expect(readFileSync(join(REPOSITORY, "package-lock.json"), "utf8")).not.toContain("@anthropic-ai");

  // With --no, npx never fetches a package of that name.
  run(root, "npx", "--no", "--", "nerviz", "init", "--yes", "--hosts", "claude-code,codex");
  typeCheck();
  expect(run(root, "npx", "--no", "--", "nerviz", "doctor")).toMatch(
    /pass +codex +The registered hook refused/,
  );

  const generated = readFileSync(join(root, CONFIG), "utf8");
  const withClass = generated.replace("// docs:", "docs:");
  writeFiles(root, {
    [CONFIG]: withClass,
    ".claude/skills/write-docs/SKILL.md": "---\ndescription: Writes docs\n---\nWrite the docs.\n",
  });
  const session = openSession(root);
  await session.prompt("/write-docs").passes();
  await session.write("src/a.ts").blocks("`write-docs` is class `docs`", "src/a.ts");
  await session.write("docs/a.md").passes();

  // Types that had decayed to `any` would accept this.
  writeFiles(root, { [CONFIG]: withClass.replace('writeAllow: ["docs/**"]', "writeAllow: 1") });
  expect(typeCheck).toThrow("TS2322");
  writeFiles(root, { [CONFIG]: withClass.replace("guard: {}", "guard: { unknownWrites: 1 }") });
  expect(typeCheck).toThrow("TS2322");
});

test("under Yarn Plug'n'Play, the archive builds a vendored launcher", { timeout: 300_000 }, (context) => {
  const base = scratchFolder(context);
  const root = join(base, "project");
  const archive = run(REPOSITORY, "npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", base)
    .trim()
    .split("\n")
    .at(-1);
  writeFiles(root, {
    "package.json": { name: "my-project" },
    "yarn.lock": "",
    "nerviz.config.json": { modes: { guard: {} } },
    ".yarnrc.yml": {
      npmRegistryServer: run(base, "npm", "config", "get", "registry").trim(),
      globalFolder: join(base, "yarn"),
      enableTelemetry: false,
      npmMinimalAgeGate: 0,
      unsafeHttpWhitelist: ["*"],
    },
  });
  const yarn = (...words) => run(root, process.execPath, tool("@yarnpkg/cli-dist"), ...words);

  yarn("add", "--dev", `nerviz@file:../${archive}`);
  yarn("nerviz", "build", "--vendor");
  expect(run(root, process.execPath, ".claude/hooks/nerviz.cjs", "doctor")).toContain(
    "The registered hook refused",
  );
});
