import { isAbsolute, posix, relative, sep } from "node:path";
import type { Change } from "@nerviz/core";
import { type Invocation, Toolchains } from "@nerviz/toolchains";
import { sourceOf } from "../disk.js";
import { type Language, languageOf } from "../languages/table.js";
import type { ProofContext } from "../options.js";
import { quoted } from "../runners/call.js";
import { runsIn } from "../runners/runs.js";
import type { Reach } from "./reach.js";

const MOST_SUGGESTED = 5;
const MOST_TRIED = 20;
const IS_PROGRAM = /^#!|__name__ == ["']__main__/;
/** A bare test runner gets credit for these, but may well never load them. */
const OUTSIDE_THE_SUITE = /(^|\/)(examples?|samples|demos?|scripts|e2e[\w-]*)\//;

type Suggestion = (file: string) => string;

/** What runs a file where its module has no tests. It gets the path as a shell word. */
const BY_ITSELF: Record<Language, Suggestion> = {
  c: (file) => `${/\.(cc|cpp|cxx)\b/.test(file) ? "c++" : "cc"} ${file} -o /tmp/a.out && /tmp/a.out`,
  dart: (file) => `dart run ${file}`,
  dotnet: () => "dotnet test",
  elixir: (file) => `elixir ${file}`,
  go: (file) => (file.includes("_test.go") ? "go test ./..." : `go run ${file}`),
  javascript: (file) => `${/\.[cm]?js'?$/.test(file) ? "node" : "npx tsx"} ${file}`,
  jvm: (file) => `${file.includes(".groovy") ? "groovy" : "java"} ${file}`,
  lua: (file) => `lua ${file}`,
  perl: (file) => `perl ${file}`,
  php: (file) => `php ${file}`,
  powershell: (file) => `pwsh -File ${file}`,
  python: (file) => `${/\btest_|_test\.py/.test(file) ? "python3 -m pytest" : "python3"} ${file}`,
  r: (file) => `Rscript ${file}`,
  ruby: (file) => `${file.includes("_spec.rb") ? "rspec" : "ruby"} ${file}`,
  rust(file) {
    const [, crate, folder, name] = /^([\w./-]*?)(examples|benches)\/([\w-]+)/.exec(file) ?? [];
    const target = folder === "examples" ? "run --example" : "bench --bench";
    return name
      ? `cargo ${target} ${name} --manifest-path ${crate}Cargo.toml`
      : `rustc ${file} -o /tmp/a.out && /tmp/a.out`;
  },
  shell: (file) => `bash ${file}`,
  swift: (file) => `swift ${file}`,
};

/** Commands for the project root. Each is tried on the gate first, so none is offered that would not count. */
export async function suggestRuns(
  unrun: readonly Change[],
  reach: Reach,
  context: ProofContext,
): Promise<string[]> {
  const allFiles = await context.files();
  const commands: string[] = [];
  let left = unrun;
  for (const change of unrun.slice(0, MOST_TRIED)) {
    if (!left.includes(change) || commands.length >= MOST_SUGGESTED) continue;
    for (const command of candidatesFor(change, allFiles)) {
      const runs = await runsIn(await context.analyze(command, change.root), context);
      const isRun = ({ absolutePath }: Change): boolean =>
        runs.some(({ targets }) => targets.some((target) => reach.has(target, absolutePath)));
      const rest = context.watched(() => left.filter((each) => !isRun(each)));
      if (rest.includes(change)) continue;
      commands.push(command);
      left = rest;
      break;
    }
  }
  return commands;
}

/** A program or an example is best run by itself, and any other file by the tests of its module. */
function candidatesFor(change: Change, allFiles: readonly string[]): string[] {
  const { path, absolutePath } = change;
  const language = languageOf(absolutePath);
  const toolchains = new Toolchains(change.root);
  const isBuns = language === "javascript" && toolchains.packageManager(posix.dirname(path)) === "bun";
  const byItself = language
    ? [isBuns ? byBun(path) : BY_ITSELF[language](quoted([path.replace(/^-/, "./-")]))]
    : [];
  const module = toolchains.moduleOf(path);
  const suites = module ? toolchains.suitesFor([{ module }], allFiles) : [];
  const byTests = suites.map((suite) => typed(suite, toolchains.root));
  const isBestAlone = IS_PROGRAM.test(sourceOf(absolutePath) ?? "") || OUTSIDE_THE_SUITE.test(path);
  return isBestAlone ? [...byItself, ...byTests] : [...byTests, ...byItself];
}

/** To `bun test`, a word with no `./` is a filter. */
function byBun(path: string): string {
  return quoted(
    /[._](test|spec)\.\w+$/.test(path) ? ["bun", "test", `./${path}`] : ["bun", path.replace(/^-/, "./-")],
  );
}

/** As a person at the root would type it. */
function typed({ argv: [program = "", ...args], cwd }: Invocation, root: string): string {
  const from = (folder: string, path: string): string => relative(folder, path).replaceAll(sep, "/");
  const command = quoted([isAbsolute(program) ? `./${from(cwd, program)}` : program, ...args]);
  const folder = from(root, cwd);
  return folder ? `(cd ${quoted([folder])} && ${command})` : command;
}
