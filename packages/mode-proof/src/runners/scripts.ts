// Interpreters that take one script.
import type { OptionSpec } from "@nerviz/shell/options";
import { parseArguments } from "@nerviz/shell/options";
import { type Language, languageOf } from "../languages/table.js";
import { isDependencyPath, type Runner, type Runners } from "./call.js";
import { runShellScript } from "./executables.js";
import { valued } from "./options.js";

/** Options named `code` take the program itself, and one named `file` its script. */
function interpreter(language: Language, spec: OptionSpec): Runner {
  return [
    `+ ${spec}`,
    (options, call) => {
      // With these, the code edits or filters text, as sed would.
      if (options.has("filter")) return undefined;
      if (options.has("code")) return call.inline(options.values("code").join("\n"), language);
      const script = options.value("file") ?? options.words[0];
      if (script?.endsWith("artisan") && options.words[1] === "test")
        return call.start(["phpunit", ...options.words.slice(2)]);
      if (script && isDependencyPath(`/${script}`))
        return call.start([script.replace(/.*\//s, ""), ...options.words.slice(1)]);
      return script === undefined ? undefined : call.script(script, language);
    },
  ];
}

const SHELL = "+ o= O= rcfile= init-file=";

// The commands of `-c` and of standard input are programs of the line already.
const shell: Runner = [
  SHELL,
  (_, call) => {
    // `+x` switches an option off, and is no script.
    const options = parseArguments(
      call.args.filter((word) => !/^\+[a-z]+$/i.test(word)),
      SHELL,
    );
    const [script, ...args] = options.words;
    const isIdle = options.has("c", "s", "n", "D") || options.values("o").includes("noexec");
    return isIdle || script === undefined || script === "-"
      ? undefined
      : runShellScript(call.path(script), args, call);
  },
];

// Most of what is sourced only sets the shell up: a virtual environment, an env file, a version manager.
const source: Runner = [
  "+",
  ({ words: [script = "", ...args] }, call) => {
    const path = call.path(script);
    const isOwn = call.isInProject(path) && languageOf(path) === "shell";
    return isOwn ? runShellScript(path, args, call) : undefined;
  },
];

const powershell = interpreter(
  "powershell",
  `- ${valued("File|f|file ExecutionPolicy WorkingDirectory")} c|Command|command|filter`,
);
const lua = interpreter("lua", "v|idle e|code= l=");

export const SCRIPTS: Runners = {
  bash: shell,
  sh: shell,
  zsh: shell,
  dash: shell,
  ash: shell,
  ksh: shell,
  source,
  ".": source,
  ruby: interpreter("ruby", `c|h|y|dump|idle n|p|filter i|filter? W? ${valued("e|code I r E C")}`),
  perl: interpreter("perl", "c|h|v|V|idle n|p|filter i|filter? e|E|code= I= M? m?"),
  php: interpreter("php", `l|syntax-check|h|v|i|m|s|w|ini|idle ${valued("r|code f|file d c S t")}`),
  lua,
  luajit: lua,
  rscript: interpreter("r", "e|code="),
  elixir: interpreter("elixir", `- h|v|idle ${valued("e|eval|code r pa pz")}`),
  groovy: interpreter("jvm", `- h|v|idle ${valued("e|code cp|classpath")}`),
  pwsh: powershell,
  powershell,
};
