import { among } from "@nerviz/basics";
import type { Behaviour, Behaviours, Call } from "../call.js";
import type { Options } from "../options.js";
import { UNKNOWN } from "../text.js";

/** Starts the command in the operands, after `skip` of its own. Options named `chdir` and `call` are followed. */
export function wrap(options: Options, call: Call, skip = 0): string {
  const files = call.files.in(options.has("elsewhere", "filter", "every") ? UNKNOWN : options.value("chdir"));
  const code = options.value("call") ?? (options.has("shell-mode") ? options.words.join(" ") : undefined);
  return code === undefined
    ? call.start(options.operands.slice(skip), { files })
    : call.shell(code, [], { ...call, files });
}

/** The same, for a wrapper that takes `NAME=value` before the command. */
function wrapWithVariables(options: Options, call: Call): string {
  const unset = options.values("unset");
  const entries = options.has("ignore-environment")
    ? []
    : Object.entries(call.env).filter(([name]) => !unset.includes(name));
  const argv = options.operands.slice(options.words[0] === "-" ? 1 : 0);
  for (let arg = argv[0]; arg && /^[^=/]+=/.test(arg.text); arg = argv[0]) {
    const at = arg.text.indexOf("=");
    entries.push([
      arg.text.slice(0, at),
      { text: arg.text.slice(at + 1), written: arg.written.replace(/^[^=]*=/, "") },
    ]);
    argv.shift();
  }
  const files = call.files.in(options.has("login") ? UNKNOWN : options.value("chdir"));
  const changes = { files, env: Object.fromEntries(entries) };
  const split = options.value("split-string");
  if (split === undefined) return argv.length > 0 ? call.start(argv, changes) : UNKNOWN;
  return call.shell(`${split} "$@"`, ["env", ...argv.map(({ text }) => text)], { ...call, ...changes });
}

const PLAIN: Behaviour = ["+", wrap];

/** Programs that start the command in their arguments. */
export const WRAPPERS: Behaviours = {
  env: [
    "+ ~ i|ignore-environment u|unset= C|chdir= S|split-string= P= a|argv0= help version",
    wrapWithVariables,
  ],
  "cross-env": ["+", wrapWithVariables],
  sudo: [
    `+ u|user= g|group= h|host= p|prompt= C|close-from= D|chdir= R|chroot= r|role= t|type= T|command-timeout= U|other-user=
     i|login e|edit l|v|K|V|list|validate`,
    (options, call) => {
      if (options.has("edit")) for (const path of options.words) call.files.write(path);
      return options.has("edit", "validate") ? UNKNOWN : wrapWithVariables(options, call);
    },
  ],
  doas: ["+ u= C= a=", wrap],
  timeout: ["+ ~ k|kill-after= s|signal= help version", (options, call) => wrap(options, call, 1)],
  nice: ["+ n|adjustment=", wrap],
  ionice: ["+ c|class= n|classdata=", wrap],
  stdbuf: ["+ i|input= o|output= e|error=", wrap],
  taskset: ["+", (options, call) => wrap(options, call, 1)],
  caffeinate: ["+ t= w=", wrap],
  "xvfb-run": ["+ n|server-num= s|server-args= e|error-file= f|auth-file= w|wait=", wrap],
  time: [
    "+ f|format= o|output=",
    (options, call) => {
      for (const path of options.values("output")) call.files.write(path);
      return wrap(options, call);
    },
  ],
  flock: [
    "+ w|wait|timeout= E|conflict-exit-code=",
    ({ operands: [lock, ...command] }, call) => {
      if (!lock || command.length === 0) return UNKNOWN;
      if (!call.files.kind(lock.text)) call.files.touch(lock.text);
      return among("-c --command", command[0]?.text ?? "")
        ? call.shell(command[1]?.text ?? "", [], call)
        : call.start(command);
    },
  ],
  sshpass: ["+ p= f= d= P=", wrap],
  nohup: PLAIN,
  setsid: PLAIN,
  chronic: PLAIN,
  unbuffer: PLAIN,
  busybox: PLAIN,
  corepack: PLAIN,
  command: ["+", (options, call) => (options.has("v", "V") ? UNKNOWN : wrap(options, call))],
  dotenv: ["+ e= v= c? p=", wrap],
};
