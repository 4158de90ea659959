import { existsSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { attempt, fieldsOf, foldersUpFrom, namesIn, readText } from "@nerviz/basics";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { Sources } from "./imports/sources.js";

/** A project's files by their paths from its root. Each is read once. */
export class Disk {
  /** The same files by absolute path, for what may lie above the root. */
  readonly sources: Sources;

  constructor(readonly root: string) {
    this.sources = new Sources(root);
  }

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
    const listed = this.sources.once(lowerCaseNames, this.absolute(folder));
    const mayExist = (name: string): boolean =>
      name.includes("/") || name.startsWith("..") || listed.has(name.toLowerCase());
    return names.some((name) => mayExist(name) && existsSync(this.absolute(folder, name)));
  }

  hasAny(folder: string, extension: string): boolean {
    return [...this.sources.once(lowerCaseNames, this.absolute(folder))].some((name) =>
      name.endsWith(extension),
    );
  }

  /** Empty for a file that is not there. */
  text(folder: string, name: string): string {
    return this.sources.once(readText, this.absolute(folder, name)) ?? "";
  }

  /** JSON or TOML. A broken file reads as empty: its own tool says better what is wrong with it. */
  data<Shape>(folder: string, name: string): Partial<Shape> {
    return this.sources.once(readData, this.absolute(folder, name));
  }

  /** The folder, or the nearest above it in the project, that has one of these files. */
  nearest(folder: string, ...names: readonly string[]): string | undefined {
    return foldersUpFrom(folder).find((each) => this.has(each, ...names));
  }

  /** Absolute. Looks above the root too, where a worktree or a subproject finds what is installed. */
  installed(folder: string, path: string): string | undefined {
    return foldersUpFrom(this.absolute(folder))
      .map((each) => join(each, path))
      .find(existsSync);
  }
}

function lowerCaseNames(folder: string): ReadonlySet<string> {
  return new Set(namesIn(folder).map((name) => name.toLowerCase()));
}

function readData(file: string): object {
  return fieldsOf(attempt(() => (file.endsWith(".toml") ? parseToml : parseJson)(readText(file) ?? "")));
}
