import { once } from "@nerviz/basics";
import type { Location } from "../contract/events.js";
import type { Engine } from "../ports/engine.js";
import type { Host } from "../ports/host.js";
import type { Platform } from "../ports/platform.js";
import { matchesGlobs } from "./globs.js";
import { below, isAbsolute, parentOf, resolvePath } from "./resolve.js";
import { type Worktree, worktreeAt } from "./worktrees.js";

const SYSTEM_TEMP = ["/tmp", "/var/tmp", "/dev"];
const TEMP_VARIABLES = ["TMPDIR", "TMP", "TEMP"];

/** A part of the project that git reports on by itself: the project, a linked worktree of it, or a submodule. */
export interface Tree {
  readonly folder: string;
  /** The top of git's working tree, which may lie above the project. Nothing without git. */
  readonly top: string | undefined;
}

/** Tells where a path lies with respect to one project. */
export class ProjectPaths {
  readonly root: string;
  readonly platform: Platform;
  readonly host: Host;
  private readonly scratch = once(() => this.host.scratch(this.root, this.platform));
  private readonly known = new Map<string, readonly Worktree[]>();

  constructor({ root, platform, host }: Pick<Engine, "root" | "platform" | "host">) {
    this.root = resolvePath(root, "/", platform);
    this.platform = platform;
    this.host = host;
  }

  locate(spelling: string, cwd: string): Location {
    return this.place(spelling === this.root ? spelling : resolvePath(spelling, cwd, this.platform));
  }

  /** For a path that is resolved already, or whose last name is a link that is not to be followed. */
  place(absolutePath: string): Location {
    const root = this.copyAround(absolutePath);
    const inside = below(root, absolutePath, this.platform);
    return { path: inside === undefined ? absolutePath : inside || ".", absolutePath, root };
  }

  /** The project's root in the main checkout. A bare repository has none. */
  mainRoot(): string {
    const repository = this.worktreesAround(this.root)[0]?.repository;
    return repository?.endsWith("/.git") ? this.copyAround(repository) : this.root;
  }

  /** Nothing outside the project. */
  treeAround(absolutePath: string): Tree | undefined {
    const copy = this.copyAround(absolutePath);
    if (below(copy, absolutePath, this.platform) === undefined) return undefined;
    const top = this.worktreesAround(absolutePath)[0]?.top;
    return { folder: top !== undefined && top.length > copy.length ? top : copy, top };
  }

  /** Space that every actor may write: temp folders, devices, and the client's plans and memory. */
  isScratch(path: string): boolean {
    const { platform } = this;
    const { inProject, outside, tempVariables } = this.scratch();
    if (!isAbsolute(path)) return matchesGlobs(path, inProject, platform);
    const rest = (folder: string): string | undefined =>
      below(resolvePath(folder, "/", platform), path, platform);
    if (outside.some(([folder, globs]) => matchesGlobs(rest(folder) || "/", globs, platform))) return true;
    // The nearest folder decides: Windows keeps its temp folder in the home, and a sandbox its home in /tmp.
    const inHome = rest(platform.home)?.length ?? Number.POSITIVE_INFINITY;
    const temps = [
      ...SYSTEM_TEMP,
      ...[...tempVariables, ...TEMP_VARIABLES].flatMap((name) => platform.env[name] || []),
    ];
    return temps.map(rest).some((inTemp) => inTemp !== undefined && inTemp.length <= inHome);
  }

  /** The project's root, or the same folder in the other git worktree that the path lies in. */
  private copyAround(path: string): string {
    const [own] = this.worktreesAround(this.root);
    if (!own) return this.root;
    for (const { top, repository } of this.worktreesAround(path)) {
      if (below(own.repository, repository, this.platform) !== "") continue;
      const subfolder = below(own.top, this.root, this.platform);
      return subfolder ? `${top}/${subfolder}` : top;
    }
    return this.root;
  }

  /** The working trees that a path lies in, the nearest first. */
  private worktreesAround(path: string): readonly Worktree[] {
    const known = this.known.get(path);
    if (known) return known;
    const parent = parentOf(path);
    const outer = parent === undefined ? [] : this.worktreesAround(parent);
    const own = worktreeAt(path, this.platform);
    const all = own ? [own, ...outer] : outer;
    this.known.set(path, all);
    return all;
  }
}
