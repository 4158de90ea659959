import { existsSync } from "node:fs";
import { dirname, join, posix, relative, resolve, sep } from "node:path";
import { attempt, fieldsOf, namesIn, readText } from "@nerviz/basics";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";

/** A project's files by their paths from its root. Each is read once. */
export class Disk {
  private readonly texts = new Map<string, string | undefined>();
  private readonly listings = new Map<string, ReadonlySet<string>>();
  private readonly parsed = new Map<string, unknown>();

  constructor(readonly root: string) {}

  absolute(...parts: readonly string[]): string {
    return resolve(this.root, ...parts);
  }

  /** From the root, with `/`. */
  relative(absolutePath: string): string {
    return relative(this.root, absolutePath).split(sep).join("/") || ".";
  }

  /** A path as an argument of a program that runs in `folder`, where it must not look like a flag. */
  argument(path: string, folder: string): string {
    const spelled = relative(this.absolute(folder), this.absolute(path)).split(sep).join("/");
    return spelled.replace(/^[-@]/, "./$&") || ".";
  }

  has(folder: string, ...names: readonly string[]): boolean {
    // Most names are absent, and one listing says so for all of them. The disk has the last word on letter case.
    const listed = this.namesIn(folder);
    const mayExist = (name: string): boolean =>
      name.includes("/") || name.startsWith("..") || listed.has(name.toLowerCase());
    return names.some((name) => mayExist(name) && existsSync(this.absolute(folder, name)));
  }

  hasAny(folder: string, extension: string): boolean {
    return [...this.namesIn(folder)].some((name) => name.endsWith(extension));
  }

  /** Empty for a file that is not there. */
  text(folder: string, name: string): string {
    const file = this.absolute(folder, name);
    if (!this.texts.has(file)) this.texts.set(file, readText(file));
    return this.texts.get(file) ?? "";
  }

  /** JSON or TOML. A broken file reads as empty: its own tool says better what is wrong with it. */
  data<Shape>(folder: string, name: string): Partial<Shape> {
    const file = this.absolute(folder, name);
    if (!this.parsed.has(file)) this.parsed.set(file, parse(name, this.text(folder, name)));
    return this.parsed.get(file) as Partial<Shape>;
  }

  /** The folder, or the nearest above it in the project, that has one of these files. */
  nearest(folder: string, ...names: readonly string[]): string | undefined {
    return upFrom(folder).find((each) => this.has(each, ...names));
  }

  /** Absolute. Looks above the root too, where a worktree or a subproject finds what is installed. */
  installed(folder: string, path: string): string | undefined {
    for (let each = this.absolute(folder); ; each = dirname(each)) {
      if (existsSync(join(each, path))) return join(each, path);
      if (each === dirname(each)) return undefined;
    }
  }

  private namesIn(folder: string): ReadonlySet<string> {
    const names =
      this.listings.get(folder) ?? new Set(namesIn(this.absolute(folder)).map((name) => name.toLowerCase()));
    this.listings.set(folder, names);
    return names;
  }
}

function parse(name: string, text: string): object {
  return fieldsOf(attempt(() => (name.endsWith(".toml") ? parseToml(text) : parseJson(text))));
}

/** The folder and those above it, ending with the root. */
export function upFrom(folder: string): string[] {
  const parent = posix.dirname(folder);
  return parent === folder ? [folder] : [folder, ...upFrom(parent)];
}

export function isInside(path: string, folder: string): boolean {
  return folder === "." || `${path}/`.startsWith(`${folder}/`);
}
