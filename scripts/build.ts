import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync } from "node:fs";
import { createRequire } from "node:module";
import { stageAll } from "./stage.js";
import { workspaces } from "./workspaces.js";

const turbo = createRequire(import.meta.url).resolve("turbo/bin/turbo");
// This also runs on the machine of everyone who installs from git, so it reports to nobody.
const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1" };
if (!existsSync("dist")) console.error("Building the packages");
const build = spawnSync(process.execPath, [turbo, "run", "build", "--output-logs=errors-only"], {
  env,
  encoding: "utf8",
});
if (build.status !== 0) {
  console.error(build.stdout, build.stderr);
  process.exit(build.status ?? 1);
}
// npm packs the licence that lies in a package's own folder.
for (const { folder } of workspaces()) copyFileSync("LICENSE", `${folder}/LICENSE`);
stageAll();
