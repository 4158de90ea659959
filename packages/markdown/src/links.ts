import { attempt } from "@nerviz/basics";
import { withoutCodeSpans } from "./lines.js";

const LINK =
  /(?<!\\)\[[^[\]]*\]\((?:<([^<>]+)>|((?:[^\s()]|\([^\s()]*\))+))(?:\s+"[^"]*")?\)|^ {0,3}\[(?!\^)[^[\]]+\]:\s+(\S+)\s*$/g;

/** Where the links on a line of prose lead, decoded. */
export function linkTargetsOn(line: string): { readonly path: string; readonly fragment: string }[] {
  if (!line.includes("]")) return [];
  return Array.from(withoutCodeSpans(line).matchAll(LINK), ([, ...targets]) => {
    const target = targets.find(Boolean) ?? "";
    const path = target.replace(/[#?].*/, "");
    return { path: attempt(() => decodeURIComponent(path)) ?? path, fragment: target.split("#")[1] ?? "" };
  });
}
