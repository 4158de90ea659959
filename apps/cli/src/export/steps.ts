import { mkdirSync, readdirSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { digestOfText, digestOnDisk, type Stamp } from "./stamp.js";

export type Step = { readonly path: string; readonly digest?: string; readonly why?: string } & (
  | { readonly action: "write" | "update"; readonly text: string }
  | { readonly action: "none" | "remove" | "keep" }
);

/** A file is replaced or removed only while it is what an export wrote. `digest` is for the next stamp. */
export function stepsFor(
  root: string,
  wanted: Readonly<Record<string, string>>,
  stamped: Stamp["files"],
): Step[] {
  const paths = [...new Set([...Object.keys(wanted), ...Object.keys(stamped)])].sort();
  return paths.map((path): Step => {
    const [text, before, present] = [wanted[path], stamped[path], digestOnDisk(root, path)];
    if (text === undefined) {
      if (present === undefined) return { path, action: "none" };
      return present === before
        ? { path, action: "remove" }
        : { path, action: "keep", why: "you edited it, and the export no longer has it" };
    }
    const digest = digestOfText(text);
    if (present === digest) return { path, action: "none", digest };
    if (present === undefined) return { path, action: "write", text, digest };
    if (present === before) return { path, action: "update", text, digest };
    return { path, action: "keep", why: before ? "you edited it" : "it is your own", digest: before };
  });
}

export function takeStep(root: string, step: Step): void {
  const file = join(root, step.path);
  if ("text" in step) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, step.text);
  } else if (step.action === "remove") {
    rmSync(file);
    for (let folder = dirname(file); readdirSync(folder).length === 0; folder = dirname(folder))
      rmdirSync(folder);
  }
}
