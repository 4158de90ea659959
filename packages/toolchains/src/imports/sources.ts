import { basename, dirname, join, resolve } from "node:path";
import { entriesIn, isFolder } from "@nerviz/basics";

const NEVER_MODULES = /^(\.|(node_modules|vendor|venv|target|dist|src|__pycache__)$)/;
const MODULE_DEPTH = 4;

type Kind = "file" | "folder";

/** One working tree as the resolvers see it. Each folder is listed once, however many imports lead into it. */
export class Sources {
  readonly root: string;
  /** Why imports may have been resolved wrongly, by the absolute path of the file at fault. */
  readonly doubts: Map<string, string> = new Map();
  private readonly known = new Map<unknown, Map<string, unknown>>();

  constructor(root: string) {
    this.root = resolve(root);
  }

  /** The reader's answer for a path, worked out once. */
  once<Value>(read: (path: string, sources: Sources) => Value, path: string): Value {
    const answers = this.known.get(read) ?? new Map<string, unknown>();
    this.known.set(read, answers);
    if (!answers.has(path)) answers.set(path, read(path, this));
    return answers.get(path) as Value;
  }

  isFile(path: string): boolean {
    return this.once(list, dirname(path)).get(basename(path)) === "file";
  }

  isFolder(path: string): boolean {
    return this.once(list, dirname(path)).get(basename(path)) === "folder";
  }

  namesIn(folder: string, kind: Kind): string[] {
    return [...this.once(list, folder)].flatMap(([name, each]) => (each === kind ? [name] : []));
  }

  /** The folders near the top of the tree, in which a build's modules are. */
  moduleFolders(): string[] {
    return this.once(foldersBelow, this.root);
  }
}

export function foldersBelow(folder: string, sources: Sources, depth: number = MODULE_DEPTH): string[] {
  const names =
    depth > 0 ? sources.namesIn(folder, "folder").filter((name) => !NEVER_MODULES.test(name)) : [];
  return [folder, ...names.flatMap((name) => foldersBelow(join(folder, name), sources, depth - 1))];
}

function list(folder: string): ReadonlyMap<string, Kind> {
  return new Map(
    entriesIn(folder).map((entry) => {
      const leadsToFolder = entry.isSymbolicLink() ? isFolder(join(folder, entry.name)) : entry.isDirectory();
      return [entry.name, leadsToFolder ? "folder" : "file"];
    }),
  );
}
