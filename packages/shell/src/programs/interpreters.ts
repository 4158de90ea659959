import type { Behaviours } from "../call.js";
import { followInline } from "../inline/languages.js";
import { parseOptions } from "../options.js";
import { runPowerShell } from "../powershell/script.js";

const PYTHON_OPTIONS = "+ c= m= W= X= check-hash-based-pycs= V|version h|help";

export const INTERPRETERS: Behaviours = {
  python: [
    PYTHON_OPTIONS,
    (options, call) => {
      // What follows -c or -m belongs to the script.
      const first = options.given.find(({ name }) => name === "c" || name === "m");
      if (first?.name === "c") followInline(first.value?.text ?? "", "python", call);
      else if (first?.value?.text === "json.tool") {
        const [input = "-", output = ""] = parseOptions(
          call.args.slice(call.args.indexOf(first.value) + 1),
          "indent=",
        ).words;
        call.files.read(input);
        call.files.write(output);
      } else if (!first && (options.words[0] ?? "-") === "-") followInline(call.stdin.text, "python", call);
    },
  ],
  node: [
    `+ e|eval= p|print r|require= import= loader|experimental-loader= C|conditions= input-type= env-file= env-file-if-exists= tsconfig=
     c|check|test|run|v8-options|runs-no-input v|version h|help`,
    (options, call) => {
      const [script = "-"] = options.words;
      const code = options.value("eval") ?? (options.has("print") ? options.words[0] : undefined);
      if (code !== undefined) followInline(code, "javascript", call);
      else if (script === "-" && !options.has("runs-no-input"))
        followInline(call.stdin.text, "javascript", call);
    },
  ],
  pwsh: [
    "+",
    (_, { args, files, findings, env }) => {
      const words = args.map(({ text }) => text);
      const at = words.findIndex((word) => /^-c(om\w*)?$/i.test(word));
      if (at >= 0 && !runPowerShell(words.slice(at + 1).join(" "), findings, files.cwd, env)) files.unknown();
      if (words.some((word) => /^-(e|ec|enc\w*)$/i.test(word))) files.unknown();
    },
  ],
};
