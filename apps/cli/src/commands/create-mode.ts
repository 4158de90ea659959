import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, relative, resolve } from "node:path";
import { ProjectError } from "@nerviz/basics/problems";
import { UsageError } from "@nerviz/runtime";
import { type Command, type Commands, EXIT } from "../command.js";
import { ownFile } from "../own-files.js";

const NAME = /^(?<scope>@[a-z0-9][\w.-]*\/)?(?:nerviz-mode-)?(?<name>[a-z0-9]+(?:-[a-z0-9]+)*)$/;
/** npm leaves a .gitignore out of a tarball, and no tool should take a template for this package's own code. */
const TEMPLATE_ENDING = ".txt";

const command: Command = {
  description: "Write the package of a new mode, with a test.",
  operands: "<name>",
  async run({ operands }) {
    const { scope = "", name } = (operands.length === 1 && NAME.exec(operands[0] ?? "")?.groups) || {};
    if (name === undefined || name === "core") {
      throw new UsageError("Give one name, in lowercase words joined by dashes: nerviz create-mode no-todo");
    }
    const folder = `nerviz-mode-${name}`;
    if (existsSync(folder))
      throw new ProjectError(`${folder} is there already. Choose another name, or move it away.`);
    const files = {
      "package.json": manifestOf(scope + folder, resolve(folder)),
      ...filledTemplates(name, scope + folder),
    };
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    console.log(
      `Wrote ${folder}. Its rule is in src/index.ts.\n\n  cd ${folder} && npm install && npm test\n`,
    );
    console.log(`To switch it on in a project: npm install -D <path to ${folder}> && npx nerviz build`);
    return EXIT.fine;
  },
};

export const commands: Commands = { "create-mode": command };

function filledTemplates(name: string, packageName: string): Record<string, string> {
  const folder = ownFile("templates/mode");
  const templates = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(TEMPLATE_ENDING),
  );
  return Object.fromEntries(
    templates.map((path) => [
      path.slice(0, -TEMPLATE_ENDING.length),
      readFileSync(join(folder, path), "utf8")
        .replaceAll("{{name}}", name)
        .replaceAll("{{package}}", packageName),
    ]),
  );
}

function manifestOf(name: string, folder: string): string {
  const core = dirname(dirname(createRequire(import.meta.url).resolve("@nerviz/core")));
  const range = `^${JSON.parse(readFileSync(join(core, "package.json"), "utf8")).version}`;
  // A checkout, or an install from git, holds packages that no registry has.
  const isFromSource = basename(ownFile(".")) === "cli";
  const sourceOf = (sibling: string): string =>
    `file:${relative(folder, join(core, "..", sibling)).replaceAll("\\", "/")}`;
  const manifest = {
    name,
    version: "0.1.0",
    type: "module",
    keywords: ["nerviz-mode"],
    files: ["dist"],
    exports: { ".": { types: "./dist/index.d.ts", default: "./dist/index.js" } },
    scripts: { build: "tsc", prepare: "tsc", test: "tsc && node --test" },
    peerDependencies: { "@nerviz/core": range },
    devDependencies: {
      "@nerviz/core": isFromSource ? sourceOf("core") : range,
      "@nerviz/testing": isFromSource ? sourceOf("testing") : "*",
      "@types/node": "^20.19.0",
      typescript: "^5.9.0",
    },
  };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}
