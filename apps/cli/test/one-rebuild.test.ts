import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { buildOnce } from "../src/one-rebuild.js";
import { scratch } from "./scratch.js";

const writing = (project, inputs) =>
  vi.fn(() => sleep(100).then(() => project.put({ ".nerviz/cache/manifest.json": { inputs } })));

test.for([
  ["is current", {}, 1],
  ["is out of date already", { "package.json": "" }, 2],
])("of two rebuilds at once, where the first one's result %s", async ([, inputs, builds]) => {
  const project = scratch();
  const build = writing(project, inputs);
  await Promise.all([buildOnce(project.root, build), buildOnce(project.root, build)]);
  expect(build).toHaveBeenCalledTimes(builds);
});

test("the lock of a killed rebuild is cleared away", async () => {
  const project = scratch({ ".nerviz/cache/rebuilding": String(spawnSync(process.execPath, ["-v"]).pid) });
  const build = writing(project, {});
  await Promise.all([buildOnce(project.root, build), buildOnce(project.root, build)]);
  expect(build).toHaveBeenCalledOnce();
  expect(() => project.read(".nerviz/cache/rebuilding")).toThrow("ENOENT");
});
