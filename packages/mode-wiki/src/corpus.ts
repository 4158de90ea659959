import { join, posix } from "node:path";
import { groupBy, walk } from "@nerviz/basics";
import type { ProjectContext } from "@nerviz/core";
import { type Listed, listedIn } from "./manifest.js";
import { isSource, manifestOf, type Options } from "./options.js";

/** The sources, pages and rules at one moment. All paths start at the root. */
export class Corpus {
  readonly options: Options;
  readonly files: ReadonlySet<string>;
  readonly pages: readonly string[];
  /** By path. */
  readonly listed: ReadonlyMap<string, Listed>;
  private readonly pagesByName: ReadonlyMap<string, string[]>;

  /** `versions` replace what is on disk. Nothing stands for a file that is absent. */
  constructor(
    readonly root: string,
    private readonly context: ProjectContext<Options>,
    private readonly versions: ReadonlyMap<string, string | undefined> = new Map(),
  ) {
    this.options = context.options;
    const { raw, pages } = this.options;
    const onDisk = [raw, pages].flatMap((folder) =>
      walk(join(root, folder), (name) => !name.startsWith(".")).files.map((name) => `${folder}/${name}`),
    );
    const all = [...onDisk, ...versions.keys()].filter(
      (path) => !versions.has(path) || versions.get(path) !== undefined,
    );
    this.files = new Set(all.sort());
    this.pages = [...this.files].filter((path) => path.startsWith(`${pages}/`) && /\.md$/i.test(path));
    this.pagesByName = groupBy(this.pages, nameOf);
    this.listed = new Map(
      listedIn(this.textOf(manifestOf(this.options)) ?? "").map((each) => [`${raw}/${each.file}`, each]),
    );
  }

  textOf(path: string): string | undefined {
    return this.versions.has(path) ? this.versions.get(path) : this.context.read(join(this.root, path));
  }

  get sources(): string[] {
    return [...this.files].filter((path) => isSource(path, this.options));
  }

  /** For a `[[link]]`, which names a page in any folder. */
  pageNamed(name: string): string | undefined {
    const pages = this.pagesByName.get(nameOf(`${name.replace(/\.md$/i, "")}.md`));
    return pages?.find((path) => path.endsWith(`/${name}.md`)) ?? pages?.[0];
  }

  /** A page in `sources/` is about the source of the same name. */
  isIn(folder: "sources" | "topics", page: string): boolean {
    return page.startsWith(`${this.options.pages}/${folder}/`);
  }
}

export function nameOf(path: string): string {
  return posix.parse(path).name.normalize().toLowerCase();
}
