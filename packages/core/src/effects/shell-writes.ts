// From the paths that a command names to the files that it would change, each once, with its content where known.

import { posix } from "node:path";
import { linkStatsOf, walk } from "@nerviz/basics";
import type { Write } from "@nerviz/shell";
import type { ProjectPaths } from "../paths/project-paths.js";
import { isAbsolute } from "../paths/resolve.js";
import type { PlannedWrite } from "./write-event.js";

/** Past this, the rest of a folder is left to the gates at the end of the turn. */
const MAX_FILES_OF_A_FOLDER = 1000;

interface Disk {
  readonly paths: ProjectPaths;
  resolved(path: string): string;
  /** The file's text at this point of the command, read on demand. `absent` stands for a missing file. */
  textNow(file: string, absent?: string): () => string | undefined;
}

type Planner = (write: Write, disk: Disk) => PlannedWrite[];

const unknown = (): undefined => undefined;

const PLANNERS: Record<Write["kind"], Planner> = {
  mkdir: ({ path }, disk) => [{ absolutePath: disk.resolved(path), kind: "mkdir", contentAfter: unknown }],

  write({ path, from, text, append }, disk) {
    const absolutePath = disk.resolved(path);
    if (from !== undefined)
      return [{ absolutePath, kind: "write", contentAfter: disk.textNow(disk.resolved(from)) }];
    const start = append ? disk.textNow(absolutePath, "") : (): string => "";
    const contentAfter = (): string | undefined => (text === undefined ? undefined : start()?.concat(text));
    return [{ absolutePath, kind: "write", contentAfter }];
  },

  // A folder becomes its files, so that a rule about one file holds for `rm -r` and `cp -r` too.
  delete({ path, moved }, disk) {
    // Deleting a link leaves what it leads to.
    const isLink = !path.endsWith("/") && disk.paths.platform.readLink(path) !== undefined;
    const absolutePath = isLink
      ? posix.join(disk.resolved(posix.dirname(path)), posix.basename(path))
      : disk.resolved(path);
    const one: PlannedWrite = { absolutePath, kind: "delete", moved, contentAfter: unknown };
    if (!linkStatsOf(absolutePath)?.isDirectory()) return [one];
    const inside = isInProject(absolutePath, disk) ? filesIn(absolutePath).files : [];
    return [
      { ...one, kind: "rmdir" },
      ...inside.map((file) => ({ ...one, absolutePath: `${absolutePath}/${file}` })),
    ];
  },

  tree({ path, from, names }, disk) {
    const absolutePath = disk.resolved(path);
    const source = from !== undefined && isInProject(absolutePath, disk) ? disk.resolved(from) : undefined;
    const listing = source === undefined ? undefined : filesIn(source);
    if (!listing?.isComplete || listing.files.length === 0) {
      return [{ absolutePath, kind: "tree", names, contentAfter: unknown }];
    }
    return listing.files.map((file) => ({
      absolutePath: `${absolutePath}/${file}`,
      kind: "write",
      destroys: true,
      contentAfter: disk.textNow(`${source}/${file}`),
    }));
  },
};

export function planWrites(writes: readonly Write[], paths: ProjectPaths): PlannedWrite[] {
  const planned = new Map<string, PlannedWrite>();
  const movedAway = new Set<string>();
  const disk: Disk = {
    paths,
    resolved: (path) => paths.locate(path, "/").absolutePath,
    textNow(file, absent) {
      const earlier = planned.get(file);
      const read = (): string | undefined => paths.platform.readText(file);
      if (!earlier) return () => read() ?? absent;
      return () => (earlier.kind === "delete" ? absent : earlier.contentAfter(read));
    },
  };
  for (const write of writes) {
    for (const each of PLANNERS[write.kind](write, disk)) {
      // For a file the last word counts. A folder may be deleted and made again, and both must be judged.
      const isFile = each.kind === "write" || each.kind === "delete";
      const key = isFile ? each.absolutePath : `${each.kind} ${each.names} ${each.absolutePath}`;
      const keepsContent = write.append && write.text === "";
      const earlier = planned.get(key);
      // What the file held at the start stays lost, or stays safe elsewhere, whatever is written later.
      const isSettled = earlier?.destroys || movedAway.has(key);
      const destroys = isSettled ? earlier?.destroys : (each.destroys ?? write.destroys);
      if (write.moved) movedAway.add(key);
      planned.set(key, { ...each, destroys, step: keepsContent ? earlier?.step : write.step });
    }
  }
  return [...planned.values()];
}

function isInProject(absolutePath: string, { paths }: Disk): boolean {
  return !isAbsolute(paths.place(absolutePath).path);
}

function filesIn(folder: string): ReturnType<typeof walk> {
  return walk(folder, (name) => name !== ".git", MAX_FILES_OF_A_FOLDER);
}
