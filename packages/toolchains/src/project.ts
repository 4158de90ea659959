import { basename, posix } from "node:path";
import { foldersUpFrom, groupBy, uniqueBy } from "@nerviz/basics";
import { type CommandRule, type Moment, mayCompile, mayFormat } from "./commands.js";
import { Disk } from "./disk.js";
import { type Expanded, expand } from "./expand.js";
import { isTestFile, languageOf } from "./languages.js";
import { cargo } from "./toolchains/cargo.js";
import { go } from "./toolchains/go.js";
import { gradle } from "./toolchains/gradle.js";
import { maven } from "./toolchains/maven.js";
import { type PackageManager, packageManagerOf } from "./toolchains/node/packages.js";
import { node } from "./toolchains/node.js";
import { python } from "./toolchains/python.js";
import type { Compiler, Formatter, Module, Suite, TestTarget, Toolchain } from "./types.js";

/** Where a folder has several manifests, the first has the files that none claims. */
const TOOLCHAINS: readonly Toolchain[] = [maven, gradle, cargo, go, python, node];

export interface Detected {
  readonly packageManager: PackageManager | undefined;
  readonly modules: readonly Module[];
  /** One for each `id`, and one for each name and folder. */
  readonly compilers: readonly Compiler[];
  readonly formatters: readonly Formatter[];
  /** Together they run every test. */
  readonly suites: readonly Suite[];
}

/** What builds one project. Paths start at its root. It reads each file once, so make a new one for each event. */
export class Toolchains {
  private readonly disk: Disk;

  constructor(readonly root: string) {
    this.disk = new Disk(root);
  }

  /** Source code belongs to the nearest module of its language, and any other file to the nearest of all. */
  moduleOf(file: string): Module | undefined {
    const candidates = toolchainsFor(file);
    for (const folder of foldersUpFrom(posix.dirname(file))) {
      const here = candidates.filter(({ manifests }) =>
        manifests.some((name) => isReal(`${folder}/${name}`) && this.disk.has(folder, name)),
      );
      const name = posix.basename(file);
      const owner =
        here.find(({ manifests, claims }) => manifests.includes(name) || claims?.test(name)) ?? here[0];
      if (owner) return this.moduleIn(folder, owner);
    }
    return undefined;
  }

  modules(allFiles: readonly string[]): Module[] {
    return TOOLCHAINS.flatMap((toolchain) => {
      const manifests = allFiles.filter(
        (file) => toolchain.manifests.includes(posix.basename(file)) && isReal(file),
      );
      return [...new Set(manifests.map(posix.dirname))].map((folder) => this.moduleIn(folder, toolchain));
    });
  }

  /** The other modules of the workspace that depend on these, however indirectly. */
  dependentsOf(modules: readonly Module[], allFiles: readonly string[]): Module[] {
    const reached = new Map(modules.map((module) => [keyOf(module), module]));
    const all = this.modules(allFiles);
    for (const used of reached.values()) {
      const { dependsOn } = toolchainOf(used);
      for (const user of all) {
        const isOpen = user.toolchain === used.toolchain && !reached.has(keyOf(user));
        if (isOpen && dependsOn(user, used, this.disk)) reached.set(keyOf(user), user);
      }
    }
    return [...reached.values()].slice(new Set(modules.map(keyOf)).size);
  }

  compilerOf(file: string): Compiler | undefined {
    if (!mayCompile(file)) return undefined;
    const module = this.moduleOf(file);
    return (module ? toolchainOf(module) : toolchainsFor(file)[0])?.compilerOf(file, module, this.disk);
  }

  /** The one that is configured nearest to the file. */
  formatterOf(file: string): Formatter | undefined {
    if (!mayFormat(file)) return undefined;
    const candidates = toolchainsFor(file);
    for (const folder of foldersUpFrom(posix.dirname(file))) {
      for (const { formatterIn } of candidates) {
        const formatter = formatterIn(folder, file, this.disk);
        if (formatter) return formatter;
      }
    }
    return undefined;
  }

  suitesFor(targets: readonly TestTarget[], allFiles: readonly string[]): Suite[] {
    return [...groupBy(targets, ({ module }) => toolchainOf(module))].flatMap(([toolchain, own]) =>
      toolchain.suitesFor(own, this.disk, allFiles),
    );
  }

  /** The tests of the changed files' modules, and all tests of the modules that depend on those. A test has no dependents. */
  suitesAffectedBy(changed: readonly string[], allFiles: readonly string[]): Suite[] {
    const owned = changed.flatMap((file) => {
      const module = this.moduleOf(file);
      return module ? [{ module, file }] : [];
    });
    const direct = [...groupBy(owned, ({ module }) => keyOf(module)).values()].flatMap((group) =>
      group.slice(0, 1).map(({ module }) => ({ module, files: group.map(({ file }) => file) })),
    );
    // A changed module may depend on another changed one, and then its related tests are not enough.
    const dependents = direct
      .filter(({ module, files }) => !files.every((file) => isTestFile(posix.relative(module.folder, file))))
      .flatMap(({ module }) => this.dependentsOf([module], allFiles));
    const targets = [...direct, ...dependents.map((module) => ({ module }))];
    return this.suitesFor(
      uniqueBy(targets, ({ module }) => keyOf(module)),
      allFiles,
    );
  }

  /** The commands of a `commands` option that these changed files call for. */
  expand(rules: readonly CommandRule[], moment: Moment, changed: readonly string[]): Expanded[] {
    const folderOf = (file: string): string => this.moduleOf(file)?.folder ?? ".";
    return rules.flatMap((rule) => expand(rule, moment, changed, folderOf, this.disk));
  }

  /** Nothing without a package.json. */
  packageManager(folder = "."): PackageManager | undefined {
    return this.disk.nearest(folder, "package.json") ? packageManagerOf(folder, this.disk) : undefined;
  }

  detect(allFiles: readonly string[]): Detected {
    const modules = this.modules(allFiles);
    // Files of one folder and type have the same tools, but for the odd one that a tsconfig lists by name.
    const samples = uniqueBy(allFiles.filter(mayFormat), (file) => posix.dirname(file) + posix.extname(file));
    return {
      packageManager: this.packageManager(),
      modules,
      compilers: uniqueBy(
        samples.flatMap((file) => this.compilerOf(file) ?? []),
        ({ id }) => id,
      ),
      formatters: uniqueBy(
        samples.flatMap((file) => this.formatterOf(file) ?? []),
        ({ name, folder }) => `${name} ${folder}`,
      ),
      suites: this.suitesFor(
        modules.map((module) => ({ module })),
        allFiles,
      ),
    };
  }

  private moduleIn(folder: string, { name, language, nameOf }: Toolchain): Module {
    const given = nameOf(folder, this.disk);
    return {
      folder,
      toolchain: name,
      language,
      name: typeof given === "string" ? given : basename(this.disk.absolute(folder)),
    };
  }
}

/** Not a test's data, somebody else's package, or a list of what the tests or the docs need. */
function isReal(manifest: string): boolean {
  return !/(^|\/)((_*fixtures_*|testdata|test\/resources|node_modules)\/|(tests?|docs?)\/requirements\.txt$)/.test(
    manifest,
  );
}

function toolchainsFor(file: string): readonly Toolchain[] {
  const language = languageOf(file);
  return language ? TOOLCHAINS.filter((each) => each.language === language) : TOOLCHAINS;
}

function toolchainOf({ toolchain }: Module): Toolchain {
  return { maven, gradle, cargo, go, python, node }[toolchain];
}

function keyOf({ toolchain, folder }: Module): string {
  return `${toolchain} ${folder}`;
}
