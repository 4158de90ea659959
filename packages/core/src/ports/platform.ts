/** The machine and its files. */
export interface Platform {
  readonly os: NodeJS.Platform;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly home: string;
  /** With symlinks followed and the disk's own letter case. Nothing for a path that does not exist. */
  realPath(path: string): string | undefined;
  /** Nothing for a path that is no symlink. */
  readLink(path: string): string | undefined;
  readText(path: string): string | undefined;
}

export function ignoresCase(os: NodeJS.Platform): boolean {
  return os === "win32" || os === "darwin";
}
