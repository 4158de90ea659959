import { posix } from "node:path";
import { isFile, isFolder, statsOf } from "@nerviz/basics";
import type { Options } from "@nerviz/shell/options";
import { parseArguments } from "@nerviz/shell/options";
import { placesFor } from "@nerviz/toolchains/places";
import { type Call, isDependencyPath, type Runner, type Runners } from "./call.js";
import { valued } from "./options.js";
import { packageIn, runPackageScript } from "./package-scripts.js";
import type { Ran, Target } from "./target.js";

const NODE = `+ c|check|v|h|v8-options|completion-bash|idle p|print e|eval=
  ${valued(`r|import|require loader|experimental-loader C|conditions input-type env-file env-file-if-exists run title tsconfig
  watch-path allow-fs-read allow-fs-write disable-warning dns-result-order inspect-port unhandled-rejections redirect-warnings
  cpu-prof-dir cpu-prof-name heap-prof-dir report-dir diagnostic-dir icu-data-dir max-http-header-size experimental-default-type
  test-name-pattern test-skip-pattern test-reporter test-reporter-destination test-concurrency test-shard test-timeout
  test-isolation test-coverage-include test-coverage-exclude test-global-setup`)}`;

function node(options: Options, call: Call): Ran | Promise<Ran> {
  const [first, ...rest] = options.words;
  const code = options.value("eval") ?? (options.has("print") ? first : undefined);
  const script = options.value("run");
  if (script !== undefined)
    return runPackageScript(script, options.words, call.in(call.moduleFolder(["package.json"])));
  if (code !== undefined) return call.inline(code, "javascript");
  const preloaded = options
    .values("require")
    .flatMap((word) => (word.startsWith(".") ? entry(word, call) : []));
  if (options.has("test")) {
    return [
      ...preloaded,
      ...call.tests(parseArguments(options.words, NODE).words, "javascript", ["package.json"]),
    ];
  }
  if (first === "inspect" || first === "watch") return call.start(["node", ...rest]);
  if (first === undefined || first === "-") return call.inline(undefined, "javascript");
  // `node node_modules/jest/bin/jest.js` is jest, and the launcher is Nerviz.
  if (isDependencyPath(`/${first}`) || first.endsWith("nerviz.cjs"))
    return call.start([posix.parse(first).name, ...rest]);
  return [...preloaded, ...entry(first, call)];
}

/** The file that a runtime starts for a word, and the source that it was compiled from. */
function entry(word: string, call: Call): Target[] {
  const given = call.path(word);
  const named = isFolder(given) ? posix.join(given, String(packageIn(given).main ?? "index.js")) : given;
  const path = (/\.[cm]?[jt]sx?$/.test(named) ? undefined : placesFor(named).find(isFile)) ?? named;
  const sources = ["/src/", "/"].map((folder) =>
    path.replace(/\/(dist|build|out|lib)\/(?!.*\/\1\/)/, folder),
  );
  const source = sources
    .flatMap(placesFor)
    .find((file) => file !== path && /\.[cm]?tsx?$/.test(file) && isFile(file));
  const builtAt = statsOf(path)?.mtimeMs;
  return [
    { path, language: "javascript" },
    ...(source && builtAt ? [{ path: source, language: "javascript", builtAt } as const] : []),
  ];
}

function loader(spec: string): Runner {
  return [`${NODE} ${valued(spec)}`, node];
}

function coverage(spec: string): Runner {
  return [`+ ${valued(spec)}`, ({ words }, call) => call.start(words)];
}

const COVERAGE =
  "r|reporter x|exclude n|include e|extension o|reports-dir report-dir c|config lines branches functions statements";

export const JAVASCRIPT: Runners = {
  node: [NODE, node],
  nodejs: [NODE, node],
  tsx: loader("include exclude"),
  "ts-node": loader("P|project O|compiler-options C|compiler I|ignore D|ignore-diagnostics cwd"),
  "babel-node": loader("x|extensions presets plugins config-file"),
  "vite-node": loader("c|config r|root m|mode"),
  jiti: loader(""),
  nodemon: [
    `+ h|v|idle ${valued("e|ext w|watch i|ignore d|delay x|exec config signal")}`,
    (options, call) => call.start([...(options.value("exec") ?? "node").split(" "), ...options.words]),
  ],
  c8: coverage(COVERAGE),
  nyc: coverage(COVERAGE),
  deno: [
    `h|V|no-run|idle ${valued("c|config import-map cert location seed filter reporter junit-path ext L|log-level")}`,
    ({ words: [verb = "", ...rest] }, call) => {
      if (verb === "test" || verb === "bench")
        return call.tests(rest, "javascript", ["deno.json", "deno.jsonc", "package.json"]);
      if (verb === "eval") return call.inline(rest[0] ?? "", "javascript");
      if (verb === "task") return runPackageScript(rest[0] ?? "", rest.slice(1), call);
      const script = verb === "run" || verb === "serve" ? rest[0] : verb;
      return script && /\.[cm]?[jt]sx?$/.test(script) ? call.script(script, "javascript") : undefined;
    },
  ],
};
