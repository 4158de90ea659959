import { messageOf } from "@nerviz/basics";
import type { Health } from "@nerviz/core";
import { health } from "@nerviz/core";
import { digestOnDisk, nameOf, readStamp, type Stamp } from "../export/stamp.js";
import { VERSION } from "../version.js";

/** An export's files are the user's to edit, so nothing here fails the gate. */
export function checkDrift(root: string): Health[] {
  try {
    const stamp = readStamp(root);
    return stamp ? [driftFrom(stamp, root)] : [];
  } catch (error) {
    return [health.warn(messageOf(error))];
  }
}

function driftFrom(stamp: Stamp, root: string): Health {
  const { nerviz, files } = stamp;
  const origin = `the export of ${nameOf(stamp)} by Nerviz ${nerviz}`;
  const drifted = Object.entries(files).flatMap(([path, digest]) => {
    const present = digestOnDisk(root, path);
    return present === digest ? [] : [`${path} is ${present ? "edited" : "missing"}.`];
  });
  if (drifted.length > 0) {
    return health.warn(
      [`Files have drifted from ${origin}:`, ...drifted].join("\n"),
      "`nerviz export .` keeps an edited file, and writes a missing one again.",
    );
  }
  return nerviz === VERSION
    ? health.pass(`No drift from ${origin}.`)
    : health.warn(
        `The files are those of ${origin}, and this is ${VERSION}.`,
        "`nerviz export .` replaces them.",
      );
}
