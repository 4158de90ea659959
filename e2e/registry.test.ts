import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openSession } from "@nerviz/testing";
import { expect, test } from "vitest";
import { writeFiles } from "../packages/testing/src/files.js";
import { readManifest, workspaces } from "../scripts/workspaces.js";
import { startRegistry } from "./rig/registry.js";
import { commitAll, run, scratchFolder } from "./rig/scratch.js";
import { REPOSITORY, tool } from "./rig/tools.js";

const EXAMPLE = "nerviz-mode-max-lines";
const MANAGERS = {
  npm: (root, ...names) => run(root, "npm", "install", "--save-dev", ...names),
  pnpm: (root, ...names) => run(root, process.execPath, tool("pnpm"), "add", "--save-dev", ...names),
};

/** The built packages, with no changeset of the repository's own. */
function copyPackages(target) {
  const files = workspaces().flatMap(({ folder, files }) =>
    ["package.json", ...files].map((file) => join(folder, file)),
  );
  for (const file of ["package.json", ".gitignore", ".changeset/config.json", ...files])
    cpSync(join(REPOSITORY, file), join(target, file), { recursive: true });
  symlinkSync(join(REPOSITORY, "node_modules"), join(target, "node_modules"), "junction");
  commitAll(target);
}

test("a la carte, with npm and with pnpm", { timeout: 900_000 }, async (context) => {
  const base = scratchFolder(context);
  const source = join(base, "source");
  const registry = await startRegistry(base, context);
  const publish = (...what) => {
    const tarballs = run(source, "npm", "pack", "--silent", "--ignore-scripts", ...what)
      .trim()
      .split(/\r?\n/);
    for (const tarball of tarballs) registry.publish(join(source, tarball));
  };
  copyPackages(source);
  publish("--workspaces");
  publish(join(REPOSITORY, "examples/max-lines"));

  const projects = Object.entries(MANAGERS).map(([manager, add]) => {
    const root = join(base, manager);
    const nerviz = (...args) => run(root, process.execPath, "node_modules/nerviz/bin/nerviz.js", ...args);
    return { manager, root, nerviz, add: (...names) => add(root, ...names) };
  });
  for (const { manager, root, nerviz, add } of projects) {
    writeFiles(root, {
      "package.json": { name: "app", scripts: { test: "node --test" } },
      ".npmrc": registry.npmrc,
      ".gitignore": "node_modules",
    });
    commitAll(root);
    add("nerviz", "@nerviz/mode-guard");
    expect(existsSync(join(root, "node_modules/@nerviz/mode-tests"))).toBe(false);
    expect(nerviz("init", "--yes", "--hosts", "claude-code,codex")).toMatch(
      new RegExp(`: ${manager} \\w+ -D @nerviz/mode-tests`),
    );
    await openSession(root).shell("git push -f").blocks("force-push");
    expect(nerviz("doctor")).toMatch(/pass +codex +The registered hook refused/);

    add("@nerviz/mode-schema");
    expect(nerviz("build")).toMatch(/on: guard, schema/);
    await openSession(root).write(".claude/agents/a.md", "---\nname: a\n---\n").blocks("description");

    add(EXAMPLE);
    writeFiles(root, {
      "nerviz.local.json": { modes: { [EXAMPLE]: { limits: [{ in: "*.sql", lines: 1 }] } } },
    });
    nerviz("build");
    const session = openSession(root);
    await session.prompt("Add a column.").passes();
    await session.write("a.sql", "age").passes();
    await session.write("a.sql", "age\nname").blocks("2 lines");
  }

  writeFiles(source, {
    ".changeset/wording.md": '---\n"@nerviz/mode-guard": minor\n---\n\nReword a refusal.\n',
  });
  reword(join(source, "packages/mode-guard/dist"));
  run(source, process.execPath, "node_modules/@changesets/cli/bin.js", "version");
  const bumped = workspaces().filter(
    ({ folder, version }) => readManifest(join(source, folder)).version !== version,
  );
  expect(bumped.map(({ name }) => name)).toEqual(["@nerviz/mode-guard"]);
  publish("--workspace=@nerviz/mode-guard");

  // With no build in between: the hook sees the upgrade by itself.
  for (const { root, add } of projects) {
    add(`@nerviz/mode-guard@${readManifest(join(source, "packages/mode-guard")).version}`);
    await openSession(root).shell("git push -f").blocks("rewrites the past");
  }
});

function reword(folder) {
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    writeFileSync(file, readFileSync(file, "utf8").replace("rewrites history", "rewrites the past"));
  }
}
