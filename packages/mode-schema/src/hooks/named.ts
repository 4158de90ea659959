// Core follows no change to a file that git ignores, and the local settings are one. So calls leave a note for the stop.
import type { Context, Location } from "@nerviz/core";

/** A file that a call was about to write. */
export interface Named extends Pick<Location, "path" | "absolutePath"> {
  /** The identities of its faults until then. Absent if there was no such file. */
  readonly known?: readonly string[];
}

/** Where the store lists them for this turn. */
export function namedKey({ session }: Context): string {
  return `named-${session.turn}`;
}
