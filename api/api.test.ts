// All that users may depend on, in files that are checked in, so that a break shows in review.
// After a change that is meant: npx vitest run api --update
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { jsonSchemaFor } from "@nerviz/compiler";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { scratch } from "../apps/cli/test/scratch.js";
import { scratchFolder } from "../e2e/rig/scratch.js";
import { workspaces } from "../scripts/workspaces.js";

const { Extractor, ExtractorConfig } = createRequire(resolve("e2e/tools/package.json"))(
  "@microsoft/api-extractor",
);
const modes = workspaces().flatMap(({ name }) => /^@nerviz\/mode-(.+)/.exec(name)?.[1] ?? []);

test.for(["core", "testing"])("the types of @nerviz/%s", async (name, context) => {
  const folder = scratchFolder(context);
  const projectFolder = resolve("packages", name);
  const entry = join(projectFolder, "dist/index.d.ts");
  const config = {
    projectFolder,
    mainEntryPointFilePath: entry,
    bundledPackages: ["@nerviz/basics", "@nerviz/shell"],
    newlineKind: "lf",
    compiler: {
      overrideTsconfig: {
        files: [entry],
        compilerOptions: { module: "nodenext", types: ["node"], skipLibCheck: true },
      },
    },
    apiReport: {
      enabled: true,
      reportFolder: folder,
      reportTempFolder: join(folder, "temp"),
      includeForgottenExports: true,
    },
    docModel: { enabled: false },
    dtsRollup: { enabled: false },
    tsdocMetadata: { enabled: false },
    messages: {
      extractorMessageReporting: {
        default: { logLevel: "none" },
        "ae-forgotten-export": { logLevel: "none", addToApiReportFile: false },
      },
    },
  };
  const configObject = ExtractorConfig.loadFile(saved(config, folder));
  const prepared = ExtractorConfig.prepare({
    configObject,
    packageJsonFullPath: join(projectFolder, "package.json"),
  });
  Extractor.invoke(prepared, {
    localBuild: true,
    messageCallback: (message) => Object.assign(message, { handled: true }),
  });
  const report = readFileSync(join(folder, `${name}.api.md`), "utf8").replace(/^ *\/\/ .*\n/gm, "");
  await expect(report).toMatchFileSnapshot(`${name}.md`);
});

test("the config", async () => {
  const loaded = await Promise.all(
    modes.map(async (key) => ({ key, exported: (await import(`@nerviz/mode-${key}`)).default })),
  );
  await expect(stringify(jsonSchemaFor(loaded), { aliasDuplicateObjects: false })).toMatchFileSnapshot(
    "config.schema.yaml",
  );
});

test("the commands", async () => {
  const { nerviz } = scratch({
    "nerviz.config.json": { modes: Object.fromEntries(modes.map((name) => [name, {}])) },
  });
  nerviz("build");
  const names = [...nerviz("--help").stdout.matchAll(/^ {2}(\S+(?: \S+)?) {2}/gm)].map(([, name]) => name);
  const helps = names.map((name) => nerviz(...name.split(" "), "--help").stdout);
  await expect(helps.join("\n")).toMatchFileSnapshot("commands.txt");
});

function saved(config, folder) {
  writeFileSync(join(folder, "api-extractor.json"), JSON.stringify(config));
  return join(folder, "api-extractor.json");
}
