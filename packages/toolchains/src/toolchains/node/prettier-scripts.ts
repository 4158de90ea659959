/** One call of Prettier in a script of package.json. */
export interface PrettierCall {
  /** From the folder of the package. */
  readonly globs: readonly string[];
  /** Those that shape the result, as against `--check` or `--cache`. */
  readonly flags: readonly string[];
}

const WITH_VALUE =
  /^--(config|config-precedence|ignore-path|plugin|parser|log-?level|cache-(location|strategy)|print-width|tab-width|trailing-comma|arrow-parens|end-of-line|prose-wrap|quote-props|object-wrap|html-whitespace-sensitivity|embedded-language-formatting)$/;
const ABOUT_THE_RUN =
  /^(-[clwu]+|--(write|check|list-different|cache[\w-]*|log-?level|ignore-unknown|debug-check))(=|$)/;
const CALL = /(?:^|[\s/])prettier\s((?:"[^"]*"|'[^']*'|[^&|;"'])*)/g;

/** Without the calls whose files only a shell can tell. */
export function prettierCalls(scripts: readonly string[]): PrettierCall[] {
  return scripts
    .flatMap((script) => [...String(script).matchAll(CALL)])
    .map(([, line = ""]) => callOf(line))
    .filter(({ globs }) => globs.length > 0 && !globs.some((glob) => /[$`]/.test(glob)));
}

function callOf(line: string): PrettierCall {
  const words = (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/["']/g, ""));
  const [globs, flags]: [string[], string[]] = [[], []];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const whole = WITH_VALUE.test(word) ? `${word}=${words.shift()}` : word;
    if (!word.startsWith("-")) globs.push(asGlob(word));
    else if (!ABOUT_THE_RUN.test(word)) flags.push(whole);
  }
  return { globs, flags };
}

/** Prettier also takes `*.+(js|ts)` and `*.(js|ts)`. */
function asGlob(word: string): string {
  const glob = word
    .replace(/^(!?)\.\//, "$1")
    .replace(/[+@]?\(([^()]*)\)/g, (_, names: string) => `{${names.replaceAll("|", ",")}}`)
    .replace(/\/$/, "");
  return glob === "." || glob === "" ? "**" : glob;
}
