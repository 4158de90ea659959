import { code, listOf } from "@nerviz/basics/wording";
import type { Actor, WriteTarget } from "@nerviz/core";

/** "`a` is class `design`", or "`a` and `b` are class `design`". */
export function whoIs({ territories, class: className = "" }: Actor): string {
  const names = territories.map(({ holder }) => code(holder.name));
  return `${names.join(" and ")} ${names.length > 1 ? "are" : "is"} class ${code(className)}`;
}

/** Each list stays whole, because an exclusion holds within its own list only. */
export function allowedGlobs({ territories }: Actor): string {
  const lists = territories.map(({ writeAllow = [] }) => writeAllow.join(", ")).filter(Boolean);
  return [...new Set(lists)].join("; ");
}

export function pathsOf(targets: readonly WriteTarget[]): string {
  const folder = (path: string): string => (path === "." ? "the project root" : path);
  return listOf(targets.map(({ path, kind }) => (kind === "tree" ? `what is under ${folder(path)}` : path)));
}
