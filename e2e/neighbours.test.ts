// What Nerviz puts into a project must not fail that project's own checks.
import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { SETUPS } from "@nerviz/hosts/setup";
import { openSession } from "@nerviz/testing";
import { expect, test } from "vitest";
import { writeFiles } from "../packages/testing/src/files.js";
import { commitAll, run, scratchFolder } from "./rig/scratch.js";
import { tool } from "./rig/tools.js";

const ESLINT = [tool("eslint"), "--max-warnings=0"];
const PRETTIER = resolve("node_modules/prettier/bin-prettier.js");
const BIOME = resolve("node_modules/@biomejs/biome/bin/biome");

test.for(["--no-vendor", "--vendor"])(
  "after build %s, ESLint, Prettier and Biome neither fault nor change the scripts and the state",
  async (flag, context) => {
    const root = join(scratchFolder(context), "project");
    const node = (...args) => run(root, process.execPath, ...args);
    const nerviz = (...args) => node(resolve("apps/cli/bin/nerviz.js"), ...args);
    writeFiles(root, {
      ".gitignore": "node_modules",
      "eslint.config.mjs": 'export default [{ rules: { "no-var": 2, "no-undef": 2 } }];',
      "biome.json": { files: { maxSize: 9_000_000 } },
      "nerviz.config.json": { hosts: SETUPS.map(({ id }) => id), modes: { guard: {}, audit: {} } },
    });
    symlinkSync(resolve("node_modules"), join(root, "node_modules"), "junction");
    nerviz("build", flag);
    commitAll(root);

    for (const [format, check] of [
      [
        [PRETTIER, "--write", "."],
        [PRETTIER, "--check", "."],
      ],
      [
        [BIOME, "check", "--write"],
        [BIOME, "check", "--error-on-warnings"],
      ],
    ]) {
      node(...format);
      const session = openSession(root);
      await session.prompt("Go.");
      await session.stop();
      node(...check);
      node(...ESLINT);
      expect(run(root, "git", "diff", "--name-only")).not.toMatch(/nerviz[\w-]*\.c?js$/m);
    }
    run(root, "git", "checkout", "nerviz.config.json");
    expect(nerviz("build", "--verify")).toContain("up to date");
  },
);
