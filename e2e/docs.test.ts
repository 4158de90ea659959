import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { jsonSchemaFor, planFor } from "@nerviz/compiler";
import { expect, test } from "vitest";
import { parse } from "yaml";
import example from "../examples/max-lines/index.js";
import { workspaces } from "../scripts/workspaces.js";
import { run } from "./rig/scratch.js";

const names = workspaces().flatMap(({ name }) => /^@nerviz\/mode-(.+)/.exec(name)?.[1] ?? []);
const MODES = {
  ...Object.fromEntries(
    await Promise.all(names.map(async (name) => [name, (await import(`@nerviz/mode-${name}`)).default])),
  ),
  "nerviz-mode-max-lines": example,
};
const pages = run(
  ".",
  "git",
  "ls-files",
  "--cached",
  "--others",
  "--exclude-standard",
  "*README.md",
  "docs/*.md",
  "CONTRIBUTING.md",
)
  .split("\n")
  .filter((page) => existsSync(page) && !page.includes("/templates/"));
const read = (page) => readFileSync(page, "utf8");

// A block that starts with its file's name is run by the test of its guide.
const configs = pages.flatMap((page) =>
  [...read(page).matchAll(/```(ts|yaml)\n(?!\/\/ \S+\n)(.*?)```/gs)]
    .filter(([, language, code]) => (language === "ts" ? /defineConfig\(/ : /^modes:/m).test(code))
    .map(([, language, code], index) => ({ page, index, language, code })),
);

test("the manual has configs to check", () => expect(configs.length).toBeGreaterThan(names.length));

test.for(configs)("config $index of $page loads", ({ language, code }) => {
  const body = code.replace(/^import .*/gm, "").replace("export default", "return");
  const config = language === "yaml" ? parse(code) : new Function("defineConfig", body)((given) => given);
  const on = Object.keys(config.modes ?? {}).filter((key) => config.modes[key] !== false);
  const { modes } = planFor(
    config,
    on.map((key) => ({ key, specifier: key, exported: MODES[key] })),
  );
  expect(modes).toHaveLength(on.length);
});

test.for(names)("the README of %s has every part, names its rules, and lists exactly its options", (key) => {
  const readme = read(`packages/mode-${key}/README.md`);
  expect(readme.match(/^## .*/gm)).toEqual(
    expect.arrayContaining(["## Blocks", "## Allows", "## Options", "## Limits", "## When not to use it"]),
  );
  const [{ rules = [] }] = planFor({ modes: { [key]: {} } }, [
    { key, specifier: key, exported: MODES[key] },
  ]).modes;
  expect(rules.map(({ id }) => id).filter((id) => !readme.includes(`\`${id}\``))).toEqual([]);
  const optionsOf = (exported) =>
    Object.keys(jsonSchemaFor([{ key, exported }]).properties.modes.properties[key].anyOf[0].properties);
  const common = optionsOf({});
  const firstColumn = (page, start) =>
    [
      ...page
        .slice(page.indexOf(start))
        .split("\n\n")[0]
        .matchAll(/^\| `(\w+)`/gm),
    ]
      .map(([, name]) => name)
      .sort();
  expect(firstColumn(readme, "| Option |")).toEqual(
    optionsOf(MODES[key])
      .filter((name) => !common.includes(name))
      .sort(),
  );
  expect(firstColumn(read("docs/config.md"), "| Option |")).toEqual(common.sort());
});

test("the contract's page names each hook, member and export", async () => {
  const record = read("api/core.md");
  const members = ["Mode", "Hooks", "ProjectContext", "Context", "CommandContext"].flatMap((name) => {
    const body = new RegExp(`^export interface ${name}<.*?^}`, "ms").exec(record)[0];
    return Array.from(body.matchAll(/^ {4}(?:readonly )?(\w+)/gm), ([, member]) => member);
  });
  const all = [...members, ...Object.keys(await import("@nerviz/core"))];
  expect(all.filter((name) => !new RegExp(`\`${name}[\`(]`).test(read("docs/contract.md")))).toEqual([]);
});

test.for(pages)("the links of %s lead somewhere", (page) => {
  const targets = [
    ...read(page)
      .replace(/```.*?```/gs, "")
      .matchAll(/\]\((?!https?:)([^)#]+)[^)]*\)/g),
  ].map(([, path]) => path);
  expect(targets.filter((path) => !existsSync(join(dirname(page), path)))).toEqual([]);
});
