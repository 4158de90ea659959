// A program that is started by its path: a script of the project, or what a compiler made of its sources.
import { posix } from "node:path";
import { statsOf } from "@nerviz/basics";
import type { Program } from "@nerviz/core";
import { parseArguments } from "@nerviz/shell/options";
import { folderWith, sourceOf } from "../disk.js";
import { languageOf } from "../languages/table.js";
import { type Call, isDependencyPath, quoted } from "./call.js";
import { GO_BUILD, goPackage } from "./go.js";
import { type Ran, type Target, together } from "./target.js";

const INTERPRETERS: Readonly<Record<string, string>> = { python: "python", javascript: "node" };
const MANIFESTS = ["Cargo.toml", "go.mod", "CMakeLists.txt", "meson.build"];
const NOT_LINKED = ["!**/*_test.go", "!{tests,examples,benches}/**/*.rs"];

export function runFile(program: string, call: Call): Ran | Promise<Ran> {
  if (isDependencyPath(`/${program}`)) return undefined;
  const path = call.path(program);
  const compiled = call.line.shell.programs.flatMap((each) => sourcesOf(path, each, call));
  if (compiled.length > 0) return compiled;
  if (!call.isInProject(path)) return undefined;
  const language = languageOf(path);
  if (language === "shell") return runShellScript(path, call.args, call);
  const interpreter = language && INTERPRETERS[language];
  if (interpreter) return call.start([interpreter, path, ...call.args]);
  if (language) return [{ path, language }];
  // Which sources went into it is not known: any of its module that it is younger than.
  const builtAt = statsOf(path)?.mtimeMs;
  if (builtAt === undefined && !/\/target\/(debug|release)\//.test(path)) return [];
  if (sourceOf(path)?.startsWith("#!")) return [];
  const folder = folderWith(MANIFESTS, posix.dirname(path)) ?? call.cwd;
  return (["c", "go", "rust"] as const).map((each) => ({
    path: folder,
    language: each,
    globs: NOT_LINKED,
    builtAt,
  }));
}

/** The script, and what it starts. */
export async function runShellScript(path: string, args: readonly string[], call: Call): Promise<Ran> {
  const started = await call.line.follow(
    quoted(["bash", "-c", sourceOf(path) ?? "", path, ...args]),
    call.cwd,
  );
  return together([call.script(path, "shell"), started]);
}

/** What a compiler of the same line put into this executable. */
function sourcesOf(executable: string, { name, argv, cwd }: Program, start: Call): Target[] {
  const call = start.in(cwd);
  const isGo = name === "go" && argv[1] === "build";
  if (!isGo && !/^(cc|c\+\+|gcc|g\+\+|clang|clang\+\+|rustc)(-\d+)?$/.test(name)) return [];
  const options = parseArguments(argv.slice(isGo ? 2 : 1), isGo ? GO_BUILD : "- o= I= L= x= edition=");
  const words = options.words.length > 0 ? options.words : ["."];
  const byDefault = isGo || name === "rustc" ? posix.parse(call.path(words[0] ?? "")).name : "a.out";
  if (call.path(options.value("o") ?? byDefault) !== executable) return [];
  if (isGo) return words.flatMap((word) => goPackage(word, call, NOT_LINKED));
  return words.flatMap((word) => call.script(word, name === "rustc" ? "rust" : "c"));
}
