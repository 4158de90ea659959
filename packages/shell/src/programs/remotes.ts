import { among } from "@nerviz/basics";
import type { Behaviours, Call } from "../call.js";
import { type OptionSpec, parseOptions } from "../options.js";
import { type Arg, isKnown, UNKNOWN } from "../text.js";

const SSH = "+ [ B b c D E e F I i J L l m O o P p Q R S W w ]";
const DOCKER = "+ [ c|context H|host l|log-level config ]";
const COMPOSE = "+ [ f|file p|project-name env-file profile project-directory ansi progress parallel ]";
const CONTAINER = `+ [ e|env env-file u|user w|workdir v|volume p|publish l|label h|hostname m|memory name net|network entrypoint
  mount platform index add-host cpus restart pull cap-add cap-drop security-opt tmpfs device gpus volumes-from link ]`;
const KUBECTL = "[ n|namespace c|container context cluster kubeconfig s|server user as ]";
/** Not on this disk, so that no relative path there is taken for a file here. */
const ELSEWHERE = "/nonexistent";

/** Programs that start a command on another machine, or in a container. */
export const REMOTES: Behaviours = {
  ssh: [
    SSH,
    ({ operands: [, ...rest] }, call) => {
      // Options may follow the host too.
      const { words } = parseOptions(rest, SSH);
      const code = words.length > 0 ? words.join(" ") : call.stdin.text;
      if (code !== UNKNOWN) remotely(call, (there) => call.shell(code, [], there));
    },
  ],
  docker: [
    DOCKER,
    ({ operands }, call) => {
      const [first, ...rest] = operands;
      if (first?.text === "compose") inContainer(after(rest, COMPOSE), call);
      else inContainer(first?.text === "container" ? rest : operands, call);
    },
  ],
  "docker-compose": [COMPOSE, ({ operands }, call) => inContainer(operands, call)],
  kubectl: [
    KUBECTL,
    ({ operands, separator = 2 }, call) => {
      if (among("exec run", operands[0]?.text ?? "")) start(operands.slice(separator), call);
    },
  ],
};

const after = (args: readonly Arg[], spec: OptionSpec): Arg[] => parseOptions(args, spec).operands;

/** `exec` or `run`, their options, a container, service or image, and the command. */
function inContainer([verb, ...rest]: readonly Arg[], call: Call): void {
  if (among("exec run", verb?.text ?? "")) start(after(rest, CONTAINER).slice(1), call);
}

function start(argv: readonly Arg[], call: Call): void {
  if (argv[0] && isKnown(argv[0].text)) remotely(call, ({ files, env }) => call.start(argv, { files, env }));
}

function remotely(call: Call, follow: (there: Call) => unknown): void {
  call.findings.within("remote", () => follow({ ...call, files: call.files.in(ELSEWHERE), env: {} }));
}
