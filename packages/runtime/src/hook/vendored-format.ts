// What `build --vendor` writes and the vendored launcher reads.
import { attempt, digestOf, parseFields, withLf } from "@nerviz/basics";
import { dependenciesOf, isModePackage } from "@nerviz/basics/manifest";
import type { Plan } from "@nerviz/core/engine";

export interface Vendored {
  readonly entry: string;
  readonly plan: Plan;
  /** By path, the digest of each file that the plan was made from, or would have been if it were there. */
  readonly sources: Readonly<Record<string, string>>;
}

/** As text: in an object literal, a key named __proto__ would not be one. */
export function vendoredLine(vendored: Vendored): string {
  return `const VENDORED = JSON.parse(${JSON.stringify(JSON.stringify(vendored))});\n`;
}

/** Nothing for a launcher that is not vendored. */
export function vendoredIn(launcher: string): Vendored | undefined {
  const text = /^const VENDORED = JSON\.parse\((".*")\);/m.exec(launcher)?.[1];
  return text === undefined ? undefined : attempt(() => JSON.parse(JSON.parse(text)));
}

/** A comment, which V8 skips faster than any code, in ASCII, which it holds in half the memory. */
export function chunkLine(name: string, source: string): string {
  const escaped = (sign: string): string => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `//${name} ${JSON.stringify(source).replace(/[^ -~]/g, escaped)}\n`;
}

export function chunkIn(launcher: string, name: string): string {
  const start = launcher.indexOf(`\n//${name} `);
  if (start < 0) throw new Error("The vendored launcher has lost a part of its code.");
  const end = launcher.indexOf("\n", start + 1);
  return JSON.parse(launcher.slice(launcher.indexOf(" ", start), end < 0 ? undefined : end));
}

/** git may check a file out with CRLF. Of a package.json, only what Nerviz reads counts. */
export function digestOfSource(name: string, text: string | undefined): string {
  const essence = name === "package.json" ? entriesOf(text) : text && withLf(text);
  return essence ? digestOf(essence) : "";
}

function entriesOf(text: string | undefined): string {
  const manifest = parseFields(text);
  const modes = Object.keys(dependenciesOf(manifest)).filter(isModePackage);
  return (JSON.stringify(manifest?.nerviz) ?? "") + modes.sort().join();
}
