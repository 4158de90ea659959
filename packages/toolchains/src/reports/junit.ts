import { join } from "node:path";
import { attempt, namesIn, readText, statsOf } from "@nerviz/basics";
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import type { Reporter, TestCase } from "../types.js";

/** The JUnit XML of pytest, Bun, Surefire and Gradle. Nothing for a text that is none. */
export function casesInJunit(xml: string | undefined): TestCase[] | undefined {
  const root = xml && attempt(() => parseXml(xml).root);
  return root ? casesBelow(root) : undefined;
}

/** For a build that leaves a file for each class in these folders. Older files belong to an earlier run. */
export function junitFolders(folders: readonly string[], failedToBuild: RegExp): Reporter {
  return {
    read({ start, stdout, stderr }) {
      const files = folders
        .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)))
        .filter((file) => /TEST-[^\\/]*\.xml$/.test(file) && (statsOf(file)?.mtimeMs ?? 0) >= start);
      if (files.length === 0) return undefined;
      const cases = files.flatMap((file) => casesInJunit(readText(file)) ?? []);
      const message = failedToBuild.exec(`${stdout}\n${stderr}`)?.[0];
      return message ? [...cases, { place: "the build", name: "", status: "failed", message }] : cases;
    },
  };
}

function casesBelow(element: XmlElement): TestCase[] {
  const children = element.children.filter((child) => child instanceof XmlElement);
  if (element.name !== "testcase") return children.flatMap(casesBelow);
  const { classname = "", name = "", file } = element.attributes;
  const failure = children.find((child) => child.name === "failure" || child.name === "error");
  // pytest names a file that does not load as if it were a test.
  if (failure?.attributes.message === "collection failure")
    return [{ place: name, name: "", status: "failed", message: failure.text.trim().split("\n").at(-1) }];
  const named = file ? { place: file, name: `${classname} ${name}`.trim() } : { place: classname, name };
  if (failure)
    return [
      {
        ...named,
        status: "failed",
        message: failure.attributes.message ?? failure.attributes.type ?? failure.text,
      },
    ];
  return [{ ...named, status: children.some((child) => child.name === "skipped") ? "skipped" : "passed" }];
}
