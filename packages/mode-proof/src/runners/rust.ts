import { posix } from "node:path";
import { foldersUpFrom, isFile } from "@nerviz/basics";
import { matchesGlobs } from "@nerviz/core";
import type { Options } from "@nerviz/shell/options";
import { foldersWith, sourceOf } from "../disk.js";
import type { Call, Runners } from "./call.js";
import { ownWords, valued } from "./options.js";

const MANIFEST = "Cargo.toml";
const LIBRARY = ["src/**", "build.rs", "!src/bin/**", "!src/main.rs"];
/** The folder of each kind of target that an option picks: one by name, or all of them. */
const KINDS = { bin: "src/bin", example: "examples", test: "tests", bench: "benches" } as const;

const manifestOf = (folder: string): string => sourceOf(`${folder}/${MANIFEST}`) ?? "";

function cratesPicked(options: Options, call: Call): string[] {
  const manifest = options.value("manifest-path");
  const own = manifest ? posix.dirname(call.path(manifest)) : call.moduleFolder([MANIFEST]);
  const names = options.values("package").map((spec) => spec.replace(/@.*/s, ""));
  const isVirtual = /^\[workspace\]/m.test(manifestOf(own)) && !/^\[package\]/m.test(manifestOf(own));
  if (names.length === 0 && !isVirtual && !options.has("workspace")) return [own];
  const root = foldersUpFrom(own).find((folder) => /^\[workspace\]/m.test(manifestOf(folder))) ?? own;
  return foldersWith(MANIFEST, root).filter((folder) => {
    const name = /^\[package\][\s\S]*?^name\s*=\s*["']([^"']+)/m.exec(manifestOf(folder))?.[1] ?? "";
    return (names.length === 0 || matchesGlobs(name, names)) && !options.values("exclude").includes(name);
  });
}

/** Lists of globs from the crate's folder. */
function filesRun(verb: string, options: Options, crate: string): string[][] {
  const picked = Object.entries(KINDS).flatMap(([kind, folder]) => [
    ...options.values(kind).flatMap((name) => {
      const own = [`${folder}/${name}.rs`, `${folder}/${name}/main.rs`];
      const isMain = kind === "bin" && !own.some((file) => isFile(`${crate}/${file}`));
      return isMain ? ["src/main.rs"] : own;
    }),
    ...(options.has(`all-${kind}`) ? [folder] : []),
  ]);
  if (options.has("all-bin", "all-test")) picked.push("src");
  if (options.has("all-targets")) return [["**"]];
  if (picked.length > 0) return [LIBRARY, picked];
  if (options.has("lib", "doc")) return [LIBRARY];
  if (verb === "run") return [LIBRARY, [isFile(`${crate}/src/main.rs`) ? "src/main.rs" : "src/bin"]];
  // Examples are compiled for a test, and not run.
  return verb === "bench" ? [["src", "benches"]] : [["!examples", "!benches"]];
}

const VERBS: Readonly<Record<string, string>> = {
  r: "run",
  run: "run",
  t: "test",
  test: "test",
  bench: "bench",
};

export const RUST: Runners = {
  cargo: [
    `h|V|no-run|list|idle all|workspace bins|all-bin examples|all-example tests|all-test benches|all-bench
     ${valued(`p|package exclude bin example test bench F|features j|jobs C Z E|filterset config color profile target target-dir
     manifest-path message-format`)}`,
    (options, call) => {
      const [first = "", second] = ownWords(options).filter((word) => !word.startsWith("+"));
      const verb = first === "nextest" && VERBS[second ?? ""] === "run" ? "test" : VERBS[first];
      const onlyLists =
        verb !== "run" && options.words.some((word) => ["--list", "--help", "-h"].includes(word));
      if (typeof verb !== "string" || onlyLists) return undefined;
      return cratesPicked(options, call.in(options.value("C"))).flatMap((path) =>
        filesRun(verb, options, path).map(
          (globs) => ({ path, language: "rust", globs, boundary: MANIFEST }) as const,
        ),
      );
    },
  ],
};
