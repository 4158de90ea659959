import type { Behaviour, Behaviours, Call } from "../call.js";
import { type OptionSpec, type Options, parseOptions } from "../options.js";
import { among, literal, UNKNOWN } from "../text.js";
import { wrap } from "./wrappers.js";

const NPX =
  "+ p|package= c|call= w|workspace|elsewhere= ws|workspaces|elsewhere prefix= registry= cache= loglevel= userconfig=";
const PNPM =
  "+ C|dir|chdir= F|filter|elsewhere= r|w|recursive|workspace-root|elsewhere c|shell-mode package= reporter=";
const UV = `+ directory|chdir= project= p|python= w|with= with-editable= with-requirements= from= extra= no-extra= group= no-group= only-group=
  package= env-file= index= default-index= i|index-url= extra-index-url= f|find-links= cache-dir= config-file= color=
  exclude-newer= index-strategy= resolution= prerelease= link-mode= python-preference= P|upgrade-package= m|module s|script`;

/** Tools that bun, yarn and pnpm start by name alone. Any other name may be a script of the package. */
const BINARIES = "node tsx ts-node tsc vitest jest mocha playwright prettier eslint biome rimraf";

/** Package managers, which start a command from a package or in its environment. */
export const RUNNERS: Behaviours = {
  npx: [NPX, wrap],
  npm: runner(NPX, "exec x"),
  pnpm: runner(PNPM, "exec dlx", BINARIES),
  yarn: runner("+ cwd|chdir= p|package=", "exec dlx", BINARIES),
  bun: runner("+ cwd|chdir= p|package=", "x", BINARIES),
  uv: [UV, uv],
  uvx: [UV, wrap],
  poetry: runner("+ C|directory|chdir= P|project=", "run"),
  pipenv: runner("+ python=", "run"),
  pipx: runner("+ spec= python=", "run"),
  pdm: runner("+ p|project= venv=", "run"),
  hatch: runner("+ e|env=", "run"),
  rye: runner("+", "run"),
  conda: runner("+ n|name= p|prefix= cwd|chdir=", "run"),
  bundle: runner("+", "exec"),
};

/** Its options may come before the verb that starts a command, or after it. */
function runner(spec: OptionSpec, verbs: string, binaries?: string): Behaviour {
  return [
    spec,
    (options, call) => {
      const [verb, ...rest] = options.operands;
      if (verb && binaries && among(binaries, verb.text)) return wrap(options, call);
      const runsBinary = verb?.text === "run" && among(binaries ?? "", rest[0]?.text ?? UNKNOWN);
      if (!verb || !(runsBinary || among(verbs, verb.text))) return UNKNOWN;
      return wrap(parseOptions([...call.args.slice(0, call.args.indexOf(verb)), ...rest], spec), call);
    },
  ];
}

function uv(options: Options, call: Call): string {
  const [verb, ...rest] = options.operands;
  const isTool = verb?.text === "tool" && rest[0]?.text === "run";
  if (!verb || (verb.text !== "run" && !isTool)) return UNKNOWN;
  const run = parseOptions(
    [...call.args.slice(0, call.args.indexOf(verb)), ...rest.slice(isTool ? 1 : 0)],
    UV,
  );
  const isScript = run.has("script") || /^-$|\.pyw?$/.test(run.words[0] ?? "");
  const python = run.has("module") ? ["python", "-m"] : isScript ? ["python"] : [];
  run.operands.unshift(...python.map(literal));
  return wrap(run, call);
}
