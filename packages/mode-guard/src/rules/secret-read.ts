import { posix } from "node:path";
import { linkStatsOf, listOf, readText } from "@nerviz/basics";
import { matchesGlobs, type ReadEvent } from "@nerviz/core";
import type { Options } from "../options.js";
import { byRule, type GuardContext, isOn, type Refusal } from "../verdicts.js";

const ENV_FILE = /^\.env($|[.-])|\.env$/i;
const KEY_FILE = /^id_(rsa|dsa|ecdsa|ed25519)(_\w+)?$|\.(pem|key|p12|pfx|ppk)$/i;
const EXAMPLE = /(^|[._-])(example|sample|template|tpl|dist|defaults?|schema)([._-]|$)|\.([cm]?[jt]s|md)$/i;

export function isSecret(path: string, { secrets }: Options): boolean {
  // A glob that starts with ** holds outside the project too, where the keys of ~/.ssh are.
  if (secrets) return matchesGlobs(path.replace(/^([A-Z]:)?\//, "\0/"), secrets);
  const name = posix.basename(path);
  return (ENV_FILE.test(name) || KEY_FILE.test(name)) && !EXAMPLE.test(name);
}

export async function judgeReads(reads: readonly ReadEvent[], context: GuardContext): Promise<Refusal> {
  const { options } = context;
  // A copy under another secret's name is as safe as the file was.
  const suspects = reads.filter(
    ({ path, copiedTo }) => isSecret(path, options) && !(copiedTo && isSecret(copiedTo, options)),
  );
  if (suspects.length === 0 || !isOn("secret-read", options)) return undefined;
  const harmless = await Promise.all(suspects.map((read) => isHarmless(read, context)));
  const paths = suspects.filter((_, index) => !harmless[index]).map(({ path }) => path);
  if (paths.length === 0) return undefined;
  return byRule(
    "secret-read",
    options,
    `${listOf(paths)} may hold credentials, which must stay out of the conversation.`,
    "Read an example file for the names, let the program load the file itself, or ask the user.",
  );
}

async function isHarmless({ absolutePath }: ReadEvent, { options, run }: GuardContext): Promise<boolean> {
  if (linkStatsOf(absolutePath)?.isDirectory()) return true;
  if (options.secrets) return false;
  const text = KEY_FILE.test(posix.basename(absolutePath)) ? (readText(absolutePath) ?? "") : "";
  if (/BEGIN (\w+ )*(CERTIFICATE|PUBLIC KEY)/.test(text) && !text.includes("PRIVATE KEY")) return true;
  const { Git } = await import("@nerviz/git");
  return new Git(run, posix.dirname(absolutePath)).tracks(posix.basename(absolutePath));
}
