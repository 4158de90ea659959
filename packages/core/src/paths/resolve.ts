// Every path that leaves this file is absolute and has `/` separators: `/srv/shop` or `E:/srv/shop`.
import { posix } from "node:path";
import { ignoresCase, type Platform } from "../ports/platform.js";

const MAX_LINKS = 40;
/** The start of an absolute path: a drive, a Windows share, or a slash. */
const TOP = /^([A-Z]:\/|\/\/[^/]+\/[^/]+\/?|\/)/;

/** In order: each rewrites one way of spelling a Windows path into the plain one. */
const WINDOWS_SPELLINGS: readonly (readonly [RegExp, (match: string, drive: string) => string])[] = [
  [/\\/g, () => "/"],
  [/^\/\/[?.]\/UNC\//i, () => "//"],
  [/^\/\/[?.]\//, () => ""],
  [/^(?:\/cygdrive)?\/([a-z])(?:\/|$)/i, (_, drive) => `${drive}:/`],
  [/^([a-z]):\//i, (_, drive) => `${drive.toUpperCase()}:/`],
  // Windows drops the name of a file's main stream, and dots and spaces at the end of a name.
  [/::\$DATA$/i, () => ""],
  [/(?<=[^/. ])[. ]+(?=\/|$)/g, () => ""],
];

/** Where a path really leads, whether or not it exists yet. */
export function resolvePath(path: string, cwd: string, platform: Platform): string {
  return follow(absolute(path, cwd, platform), platform, { links: 0 });
}

export function isAbsolute(path: string): boolean {
  return TOP.test(path);
}

/** The rest of `path` below `folder`: empty for the folder itself, nothing for a path outside it. */
export function below(folder: string, path: string, { os }: Platform): string | undefined {
  const comparable = (text: string): string => (ignoresCase(os) ? text.normalize().toLowerCase() : text);
  const outer = folder.replace(/\/$/, "").split("/");
  const inner = path.split("/");
  const isInside = outer.every((name, depth) => comparable(name) === comparable(inner[depth] ?? "\0"));
  return isInside ? inner.slice(outer.length).join("/") : undefined;
}

/** Nothing at the top. */
export function parentOf(path: string): string | undefined {
  const top = TOP.exec(path)?.[0] ?? "";
  return path.length <= top.length ? undefined : path.slice(0, Math.max(path.lastIndexOf("/"), top.length));
}

function absolute(path: string, cwd: string, platform: Platform): string {
  const plain = plainSpelling(path, platform);
  if (isAbsolute(plain)) return plain;
  // Not normalised: `link/..` is the parent of where the link leads, which only the disk knows.
  return `${plainSpelling(cwd, platform).replace(/\/$/, "")}/${plain}`;
}

function plainSpelling(path: string, { os }: Platform): string {
  if (os !== "win32") return path.replace(/^\/+/, "/");
  return WINDOWS_SPELLINGS.reduce((spelled, [form, plain]) => spelled.replace(form, plain), path);
}

function follow(path: string, platform: Platform, followed: { links: number }): string {
  // Where these lead depends on the process that asks: /dev/stdout is a link to the hook's own pipe.
  if (/^\/dev\/(std(in|out|err)|fd\/\d+)$/.test(path)) return path;
  const real = platform.realPath(path);
  if (real !== undefined) return plainSpelling(real, platform);
  const parent = parentOf(path);
  if (parent === undefined) return path;

  const folder = follow(parent, platform, followed);
  const name = posix.basename(path.slice(parent.length));
  if (name === "" || name === ".") return folder;
  if (name === "..") return parentOf(folder) ?? folder;
  const joined = `${folder.replace(/\/$/, "")}/${name}`;
  // A link to a file that is not there yet is still written through.
  const target = followed.links < MAX_LINKS ? platform.readLink(joined) : undefined;
  if (target === undefined) return joined;
  followed.links++;
  return follow(absolute(target, folder, platform), platform, followed);
}
