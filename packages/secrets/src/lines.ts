// Which parts of a file of secrets are the secrets.
import { findSecrets } from "./find.js";
import { isSecretName, type SecretFileKind } from "./names.js";

export interface SecretLine {
  readonly text: string;
  /** The variable that the line sets. */
  readonly name?: string;
  /** Empty for a line that gives nothing away. */
  readonly secrets: readonly string[];
}

const ASSIGNMENT = /^[\s#]{0,80}(?:export\s{1,20})?([A-Za-z_][\w.-]{0,200})\s{0,80}=(.*)$/s;
const SETTING =
  /([\w-]{1,80})["']?(?:\s{0,80}[:=]\s{0,80}|(?<=password) {1,80})(?=["']?([^\s"',{[][^\s"',]{0,4000}))/g;
const LOGIN = /:\/\/([^\s/@:]{0,200})(?::([^\s/]{0,500}))?@/;
const PGPASS = /^[^\s:=]+:[\d*]+:[^:]*:[^:]*:(.+)$/;
const STAND_IN =
  /^(|true|false|null|none|x+|\*+|\.+|changeme|<.*>|your[_ -].*|\$[{(].*|\$[A-Z_]+([/:].*)?)$/i;
/** A number, lowercase words, a path, an address or a URL with no query. */
const PLAIN_VALUE =
  /^(-?[\d.,:]+[a-z]{0,2}|[a-z]+([ ,._-][a-z]+)*|[.~]{0,2}\/[\w./-]*|\w+:\/\/[\w.:/-]{1,60}|[\w.+-]+@[\w.-]+)$/;
const PLAIN_NAME =
  /PUBLIC_|(^|_)(PORT|HOST|ENV|MODEL?|REGION|LEVEL|NAME|USER(NAME)?|PROVIDER|VERSION|DIR|PATH|FILE|TZ|LANG|BUCKET|DATABASE|DB|ENDPOINT|CORS|ORIGINS?|DOMAIN|DEBUG|TIMEOUT|ENABLED)$/i;

export function secretLinesOf(text: string, kind: SecretFileKind): SecretLine[] {
  const isPublic = /BEGIN (\w+ )*(CERTIFICATE|PUBLIC KEY)/.test(text) && !text.includes("PRIVATE KEY");
  return text.split(/\r\n?|\n/).map((line) => {
    if (kind === "settings") return { text: line, secrets: inSettings(line) };
    if (kind === "env") return inEnvFile(line);
    return { text: line, secrets: isPublic || /^\s*(-----|$)/.test(line) ? [] : [line.trim()] };
  });
}

/** The secret parts of a variable of a process, where most values are neither plain nor secret. */
export function secretsInVariable(name: string, value: string): string[] {
  const isNamed = isSecretName(name) && value.length >= 8 && !STAND_IN.test(value) && !value.startsWith("/");
  if (isNamed || findSecrets(value).length > 0) return [value];
  return LOGIN.exec(value)?.[2] ? loginIn(value) : [];
}

export function isPlainName(name: string): boolean {
  return PLAIN_NAME.test(name) && !isSecretName(name);
}

function inEnvFile(text: string): SecretLine {
  const [, name, rest = ""] = ASSIGNMENT.exec(text) ?? [];
  if (name === undefined) {
    // A value may run over several lines, as a key does.
    const part = /^\s*([\w+/=-]{20,})["']?\s*$/.exec(text)?.[1];
    return { text, secrets: part && /\d/.test(part) ? [part] : inSettings(text) };
  }
  const value = /^(["'])(.*?)\1/.exec(rest.trim())?.[2] ?? rest.replace(/\s#.*/s, "").trim();
  if (LOGIN.test(value)) return { text, name, secrets: loginIn(value) };
  const isPlain = !isSecretName(name) && (PLAIN_VALUE.test(value) || PLAIN_NAME.test(name));
  const isHarmless = STAND_IN.test(value) || (isPlain && findSecrets(value).length === 0);
  return { text, name, secrets: isHarmless ? [] : [value] };
}

function inSettings(line: string): string[] {
  const named = [...line.matchAll(SETTING)].flatMap(([, name = "", value = ""]) =>
    isSecretName(name) && !STAND_IN.test(value) ? value : [],
  );
  const all = [...named, ...loginIn(line), ...(PGPASS.exec(line)?.slice(1) ?? [])];
  return all.length === 0 && findSecrets(line).length > 0 ? (line.match(/[\w+/=.-]{20,}/g) ?? []) : all;
}

/** A user's name with no password after it is a token. */
function loginIn(text: string): string[] {
  const [, user = "", password] = LOGIN.exec(text) ?? [];
  return [password ?? (user.length >= 8 ? user : "")].filter((secret) => !STAND_IN.test(secret));
}
