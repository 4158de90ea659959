import { posix } from "node:path";
import { isKnown } from "./text.js";
import type { Surroundings } from "./types.js";

const LONGEST_PATH = 4096;

/** The places that every command of a line shares, with `/` as the separator. */
export interface Places {
  readonly windows: boolean;
  readonly cwd: string;
  readonly home: string;
  readonly temp: string;
}

export function placesOf({ cwd, home, env }: Surroundings): Places {
  const windows = cwd[1] === ":" || cwd.startsWith("\\\\");
  const clean = (path: string): string => tidy(windows ? path.replaceAll("\\", "/") : path, windows);
  const temp = (windows ? env.TEMP || env.TMP : env.TMPDIR) || "/tmp";
  return { windows, cwd: clean(cwd), home: clean(home), temp: clean(temp) };
}

/** Undefined when the path is relative to a folder that is not known. */
export function absolute(text: string, cwd: string | undefined, places: Places): string | undefined {
  const path = places.windows ? fromGitBash(text.replaceAll("\\", "/"), places) : text;
  if (path.startsWith("/") || (places.windows && /^[a-z]:/i.test(path))) return tidy(path, places.windows);
  return cwd === undefined ? undefined : tidy(join(cwd, path), places.windows);
}

/** Where a change of folder leads. As in the shell, `..` is taken off the path as it is spelled. */
export function folderAt(text: string, cwd: string | undefined, places: Places): string | undefined {
  const path = isKnown(text) ? absolute(text, cwd, places) : undefined;
  return path === undefined ? undefined : collapse(path);
}

export function collapse(path: string): string {
  if (!path.includes("/..")) return path;
  const root = /^([a-z]:|\/(?=\/))?/i.exec(path)?.[0] ?? "";
  return root + posix.normalize(path.slice(root.length));
}

export const join = (folder: string, name: string): string =>
  folder.endsWith("/") ? folder + name : `${folder}/${name}`;

export const basename: typeof posix.basename = posix.basename;
export const dirname: typeof posix.dirname = posix.dirname;

/** Nearest first. No system has paths as long as those that are left out. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let end = path.lastIndexOf("/", LONGEST_PATH); end > 0; end = path.lastIndexOf("/", end - 1)) {
    folders.push(path.slice(0, end));
  }
  return path.startsWith("/") && path !== "/" ? [...folders, "/"] : folders;
}

export const isStream = (path: string): boolean =>
  path === "/dev/null" ||
  ((path.startsWith("/dev/") || path.startsWith("/proc/")) &&
    /^\/(dev\/(zero|tty|u?random|std(in|out|err)|(fd|tcp|udp)\/.*)|proc\/self\/fd\/\d+)$/.test(path));

function fromGitBash(path: string, { temp }: Places): string {
  return path
    .replace(/^\/([a-z])(\/|$)/i, (_, drive: string) => `${drive.toUpperCase()}:/`)
    .replace(/^\/tmp(?=\/|$)/, () => temp);
}

function tidy(path: string, windows: boolean): string {
  const segments = path.split("/").filter((segment) => segment !== "" && segment !== ".");
  if (windows && /^[a-z]:/i.test(path)) return `${segments[0]}/${segments.slice(1).join("/")}`;
  return (windows && path.startsWith("//") ? "//" : "/") + segments.join("/");
}
