import { sep } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { digestOf } from "@nerviz/basics";
import { shortened } from "@nerviz/basics/wording";
import { maskSecrets } from "@nerviz/secrets";
import type { TestCase } from "@nerviz/toolchains";
import { excerptOf, failingTestsIn } from "./excerpt.js";

const MAX_MESSAGE = 400;

/** Where the tests ran, and then the project, whose packages a copy borrows under their real paths. */
type Roots = readonly string[];

export interface Failure {
  /** The same for one test, in whichever copy of the project it runs. */
  readonly id: string;
  /** The same for one test that fails in one way. Absent where nothing tells two failures apart. */
  readonly mark?: string;
  /** Its file, class or package. */
  readonly place: string;
  /** Empty for a failure of the whole place. */
  readonly name: string;
  readonly message: string;
}

/** Hashes, so that a long list stays small. The tests of one place start alike. */
export function idOf({ place, name }: TestCase, roots: Roots): string {
  return `${digestOf(fromRoot(place, roots)).slice(-6)}:${digestOf(name).slice(-10)}`;
}

export function placeOfId(id: string): string {
  return id.slice(0, id.indexOf(":"));
}

export function failureOf(test: TestCase, roots: Roots): Failure {
  const lines = fromRoot(
    stripVTControlCharacters(test.message?.slice(0, 10 * MAX_MESSAGE) ?? ""),
    roots,
  ).split(/\r?\n/);
  const said = lines.filter((line) => line.trim() && !/^\s+at /.test(line)).join("\n");
  const message = shortened(maskSecrets(said), MAX_MESSAGE);
  const id = idOf(test, roots);
  // Lines, ports, times and addresses differ from run to run.
  const mark = digestOf(id + message.replace(/[\da-f]*\d[\da-f]*|\s/gi, ""));
  const [place, name] = [fromRoot(test.place, roots), maskSecrets(test.name)];
  return { id, place, name, message, ...((name || message) && { mark }) };
}

/** For a runner that leaves no report: what its output names, or else all of it as one. */
export function failuresInOutput(output: string, roots: Roots): Failure[] {
  const named = failingTestsIn(output);
  const all = named.length > 0 ? named : [{ name: "", message: excerptOf(output) }];
  return all.map((test) =>
    failureOf({ ...test, name: fromRoot(test.name, roots), place: "", status: "failed" }, roots),
  );
}

export function nameOf({ place, name }: Failure): string {
  return [place, name].filter(Boolean).join(": ") || "the whole run";
}

function fromRoot(text: string, roots: Roots): string {
  return roots.reduce(
    (rest, root) =>
      rest
        .replaceAll(`${pathToFileURL(root)}/`, "")
        .replaceAll(root + sep, "")
        .replaceAll(root, "."),
    text,
  );
}
