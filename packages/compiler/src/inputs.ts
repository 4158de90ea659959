import { existsSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { foldersUpFrom } from "@nerviz/basics";
import { type Stamps, stampOf } from "@nerviz/runtime/cache";

/** The start of a path that lies among an installed package's own files. */
const IN_PACKAGE = /^node_modules\/(@[^/]+\/)?[^/@]+\/(?!node_modules\/)/;

/** Every file that a build looked at or looked for. While none of them changes, the build is current. */
export class Inputs {
  readonly stamps: Stamps = {};
  /** Where a missing import might appear. Folders change too often to be watched after a good build. */
  private readonly foldersOfImports = new Set<string>();

  constructor(readonly root: string) {}

  /** Call it before reading, so that an edit made during the build leaves the build stale. */
  watch(file: string): boolean {
    const name = this.nameOf(file);
    this.stamps[name] ??= stampOf(file);
    return this.stamps[name] !== "";
  }

  /** Finds a package as Node would. Watching the links, not their targets, sees pnpm swap a version. */
  watchPackage(specifier: string, from: string): boolean {
    const name = /^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? specifier;
    return foldersUpFrom(from).some((folder) => {
      const file = join(folder, "node_modules", name, "package.json");
      // A package that ships others, as the install from git does, changes as a whole.
      const holder = IN_PACKAGE.exec(this.nameOf(file))?.[0];
      if (holder && this.stamps[`${holder}package.json`]) return existsSync(file);
      // Every call pays for each watched path, and one missing folder stands for all the packages in it.
      const missing = foldersUpFrom(file).findLast((each) => !existsSync(each));
      return this.watch(missing ?? file) && missing === undefined;
    });
  }

  adopt(other: Inputs): void {
    for (const [name, stamp] of Object.entries(other.stamps)) this.stamps[name] ??= stamp;
    for (const folder of other.foldersOfImports) this.foldersOfImports.add(folder);
  }

  watchOnFailure(folder: string): void {
    this.foldersOfImports.add(folder);
  }

  stampsAfterFailure(): Stamps {
    for (const folder of this.foldersOfImports) this.watch(folder);
    return this.stamps;
  }

  isInProject(file: string): boolean {
    return !isAbsolute(this.nameOf(file));
  }

  /** Relative with `/` inside the project, so that it survives a move and reads well in a message. */
  nameOf(file: string): string {
    const name = relative(this.root, file);
    return name.split(sep)[0] === ".." || isAbsolute(name) ? file : name.replaceAll(sep, "/") || ".";
  }
}
