// This file sits directly in src/, and its bundle directly in dist/, so one relative path serves both.
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "node:path";

export function ownText(path: string): string {
  // git may check a template out with CRLF.
  return readFileSync(new URL(`../${path}`, import.meta.url), "utf8").replaceAll("\r\n", "\n");
}

/** The templates under a folder, by their paths there. They end in `.txt`, so that no tool takes them for our own files. */
export function ownTree(folder: string): Record<string, string> {
  const names = readdirSync(new URL(`../${folder}`, import.meta.url), { recursive: true, encoding: "utf8" });
  return Object.fromEntries(
    names
      .filter((name) => name.endsWith(".txt"))
      .map((name) => name.replaceAll("\\", "/"))
      .sort()
      .map((name) => [name.slice(0, -".txt".length), ownText(`${folder}/${name}`)]),
  );
}

/** In order, and without extensions. */
export function ownNames(folder: string): string[] {
  return readdirSync(new URL(`../${folder}`, import.meta.url))
    .filter((file) => !file.startsWith("."))
    .map((file) => parse(file).name)
    .sort();
}
