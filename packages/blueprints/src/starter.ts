// One source for each stack. Its files lie in folders named for their roles, and the blueprint says where each role goes.
import { posix } from "node:path";
import { type Blueprint, builtInBlueprints, layerFor, MODULE, ROLES, rolesMissingIn } from "./blueprint.js";
import type { Files } from "./kit.js";
import { ownTree } from "./own-files.js";
import { type Choice, inPackage } from "./stack.js";
import { filled } from "./template.js";

const FEATURE = "accounts";
const EXEMPLARS = ".claude/exemplars";
const COMMON_EXEMPLARS: Readonly<Record<string, string>> = {
  compose: "root/compose.yaml",
  decision: "root/docs/decisions/errors.md",
  dockerfile: "root/Dockerfile",
};
/** Lines that import the project's own code, whose order depends on the blueprint. */
const IMPORTS = /(?:^(?:import (?!static)[^\s"]+;|from \S+ import .*)\n)+/gm;

export class Starter {
  private readonly layout: Blueprint;

  constructor(private readonly choice: Choice) {
    // Exemplars are of use also with a blueprint that has no place for them.
    const fits = rolesMissingIn(choice.blueprint).length === 0;
    this.layout = fits
      ? choice.blueprint
      : (builtInBlueprints().find(({ id }) => id === "hexagonal") as Blueprint);
  }

  files(): Files {
    const templates = { ...ownTree("starters/common"), ...ownTree(`starters/${this.choice.stack.id}`) };
    const files = Object.entries(templates).map(
      ([name, text]) => [this.placeOf(name), this.render(text, this.placeOf(name))] as const,
    );
    const markers = files.flatMap(([path]) =>
      path.startsWith("src/") && path.endsWith(".py") ? packageMarkersFor(path) : [],
    );
    return Object.fromEntries([...files, ...markers.map((path) => [path, ""])]);
  }

  /** Copies that stay when the feature is replaced, under names that no compiler or test runner picks up. */
  exemplars(): Files {
    return Object.fromEntries(
      Object.entries(this.files()).map(([path, text]) => [`${EXEMPLARS}/${path}.txt`, text]),
    );
  }

  exemplarOf(name: string): string {
    const template = this.choice.stack.starter.exemplars[name] ?? COMMON_EXEMPLARS[name];
    if (!template) throw new Error(`${this.choice.stack.name} has no exemplar "${name}".`);
    return `${EXEMPLARS}/${this.placeOf(template)}.txt`;
  }

  private placeOf(template: string): string {
    const [role = "", ...rest] = template.split("/");
    return posix.join(this.homeOf(role), ...rest);
  }

  private homeOf(role: string): string {
    const { sources, tests } = this.choice.stack.starter;
    return inPackage({ root: ".", tests }[role] ?? `${sources}/${this.folderOf(role)}`, this.choice);
  }

  private folderOf(role: string): string {
    const layer = layerFor(role, this.layout);
    if (!layer) throw new Error(`"${role}" is none of ${ROLES.join(", ")}.`);
    return layer.folder.replace(MODULE, FEATURE);
  }

  private render(template: string, path: string): string {
    const { stack, basePackage } = this.choice;
    const values = {
      stack: stack.name,
      blueprint: this.layout.id,
      package: basePackage ?? "",
      topPackage: basePackage?.split(".")[0] ?? "",
      databaseAt: (host: string): string => stack.starter.database.replace("{host}", host),
      folder: (role: string): string => this.folderOf(role),
      at: (role: string): string =>
        basePackage
          ? `${basePackage}.${this.folderOf(role).replaceAll("/", ".")}`
          : `./${posix.relative(posix.dirname(path), this.homeOf(role))}`.replace(/^\.\/(?=\.)|\/$/g, ""),
    };
    return withTidyImports(
      filled(template, { ...values, commands: filled(stack.starter.commands.trimEnd(), values) }),
    );
  }
}

/** Sorted, and without those of a Java file's own package. */
function withTidyImports(text: string): string {
  const own = /^package (.+);/.exec(text)?.[1];
  const isNeeded = (line: string): boolean => line !== "" && line.replace(/\.\w+;$/, "") !== `import ${own}`;
  return text.replace(IMPORTS, (block) =>
    block
      .split("\n")
      .filter(isNeeded)
      .sort()
      .map((line) => `${line}\n`)
      .join(""),
  );
}

function packageMarkersFor(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === "src" ? [] : [`${folder}/__init__.py`, ...packageMarkersFor(folder)];
}
