import { namedValuePatterns } from "./named-values.js";
import { keyMaterial, PRIVATE_KEY } from "./private-keys.js";
import { KEY_SHAPES } from "./shapes.js";

const MASK = "[masked]";

/** Too common in tests and examples to refuse a commit for, but not to be written to a log. */
const LIKELY_KEYS = [
  /(?<![\w-])(?<value>eyJ[\w-]{8}[\w-]*\.[\w-]+\.[\w-]*)/g,
  /(?<![\w-])(?:sk-|[sr]k_(?:test|live)_|whsec_|gh[pousr]_|xox[a-z]-|ya29\.)(?=[\w-]{0,40}[A-Z\d])(?<value>[\w-]{16}[\w-]*)/g,
];

const LOGINS = [
  /:\/\/[^\s:/"'`]{0,128}:(?<value>[^\s/"'`]{1,2048})(?=@)/g,
  /https?:\/\/(?<value>[\w-]{16,256})(?=[@:][^\s/]{0,256}(?<=@))/g,
  / (?:-u ?|--(?:proxy-)?user[ =])["']?[\w.@+-]{1,128}:(?!\/\/|\d{1,5}\b|\$)(?<value>[^\s"']+)/g,
];

/** Programs that take a password after a single letter. To `mysql`, a word after `-p ` is the database. */
const PASSWORD_LETTERS = [
  /\b(?:mysql|mariadb)[\w-]{0,10} (?:[^\n|;&]{0,200}? )?-p["']?(?<value>[^\s"'$][^\s"']*)/g,
  /\b(?:sshpass -p|(?:docker|podman) login (?:[^\n|;&]{0,200}? )?-p|redis-cli (?:[^\n|;&]{0,200}? )?-a) ?["']?(?<value>[^\s"'$][^\s"']*)/g,
];

const HEADERS = [
  /authorization[\\"' \]]{0,5}[:=,][\\"' ]{1,5}(?:bearer|basic|token|digest|apikey) {1,8}(?<value>[^\s"'\\$]+)/gi,
  /authorization[\\"']{0,4}:[\\"' ]{0,5}(?=[\w+/.-]{0,40}\d)(?<value>[\w+/=.-]+)/gi,
  /\bbearer {1,8}(?=[\w+/.~-]{0,40}\d|[\w+/.~-]{20})(?<value>[\w+/=.~-]{6}[\w+/=.~-]*)/gi,
  /\b(?:Set-)?Cookie: (?=[\w.-]{1,80}=)(?<value>[^\r\n"'\\]+)/g,
];

/** Compiling every pattern takes milliseconds, so each family waits for a text that shows its hint. */
const FAMILIES: readonly { hint: RegExp; patterns: () => RegExp[] }[] = [
  { hint: /[\w+/~.-]{19}/, patterns: () => [...KEY_SHAPES.map(([, shape]) => shape), ...LIKELY_KEYS] },
  { hint: /@|-u/, patterns: () => LOGINS },
  { hint: /mysql|mariadb|sshpass| login |redis-cli/, patterns: () => PASSWORD_LETTERS },
  { hint: /authorization|bearer|cookie/i, patterns: () => HEADERS },
  { hint: /pass|pwd|secret|token|credential|_auth|key|sig/i, patterns: namedValuePatterns },
];

/** Replaces whatever may be a credential with `[masked]`. Prefixes and names stay, to show what was there. */
export function maskSecrets(text: string): string {
  const patterns = FAMILIES.flatMap((family) => (family.hint.test(text) ? family.patterns() : []));
  const withoutKeys = maskValues(text, PRIVATE_KEY, (block) => keyMaterial(block) !== "");
  return patterns.reduce((masked, pattern) => maskValues(masked, pattern, Boolean), withoutKeys);
}

/** Masks the `value` group, with which each match ends. */
function maskValues(text: string, pattern: RegExp, isSecret: (value: string) => boolean): string {
  let masked = "";
  let copiedTo = 0;
  for (const match of text.matchAll(pattern)) {
    const value = match.groups?.value ?? "";
    if (!isSecret(value)) continue;
    const end = match.index + match[0].length;
    masked += text.slice(copiedTo, end - value.length) + MASK;
    copiedTo = end;
  }
  return masked + text.slice(copiedTo);
}
