// What a name alone says. An entry of its own, since every read asks.

/** In `env` any value may be secret, in `settings` only those named so, and `key` is secret from end to end. */
export type SecretFileKind = "env" | "settings" | "key";

const EXAMPLE = /(^|[._-])(example|sample|template|tpl|dist|defaults?|schema)([._-]|$)|\.([cm]?[jt]s|md)$/;
const SETTINGS_NAMES =
  ".npmrc .yarnrc.yml .pypirc .netrc _netrc .pgpass .my.cnf .git-credentials .claude.json kubeconfig".split(
    " ",
  );
const SETTINGS_PATHS = [
  ".aws/credentials",
  ".azure/msal_token_cache.json",
  ".cargo/credentials.toml",
  ".claude/.credentials.json",
  ".codex/auth.json",
  ".copilot/config.json",
  ".docker/config.json",
  ".gemini/oauth_creds.json",
  ".kube/config",
  ".terraform.d/credentials.tfrc.json",
  "containers/auth.json",
  "gcloud/application_default_credentials.json",
  "gh/hosts.yml",
  "git/credentials",
  "github-copilot/apps.json",
  "github-copilot/hosts.json",
  "opencode/auth.json",
];
const KEY_PATHS = [".vault-token", "gcloud/credentials.db", "gcloud/access_tokens.db"];
const SETTINGS_FOLDERS = ["/.aws/sso/cache/", "/.aws/cli/cache/", "/gcloud/legacy_credentials/"];

export function secretFileKindOf(spelling: string): SecretFileKind | undefined {
  const path = `/${spelling.toLowerCase()}`;
  const name = path.slice(path.lastIndexOf("/") + 1);
  const isOneOf = (endings: readonly string[]): boolean => endings.some((each) => path.endsWith(`/${each}`));
  if (isOneOf(SETTINGS_PATHS) || SETTINGS_FOLDERS.some((folder) => path.includes(folder))) return "settings";
  if (isOneOf(KEY_PATHS)) return "key";
  const kind = kindByName(name);
  return kind && !EXAMPLE.test(name) ? kind : undefined;
}

export function isSecretFileName(path: string): boolean {
  return secretFileKindOf(path) !== undefined;
}

/** Whether a variable or a setting of this name holds a credential. */
export function isSecretName(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase();
  return (
    /(pass(word|wd|phrase)|secret|token|apikey|[\W_]pwd|(^|[\W_])(pass|pw|pat|jwt|auth|key|key[_-](base|data)|dsn|credentials?))$/.test(
      words,
    ) && !/publi(c|shable)/.test(words)
  );
}

function kindByName(name: string): SecretFileKind | undefined {
  if (name.startsWith(".") && /^\.(env|dev\.vars)($|[.-])|^\.envrc/.test(name)) return "env";
  // Every path is asked about, and a regular expression has to be compiled first.
  const endsWith = (endings: string): boolean => endings.split(" ").some((ending) => name.endsWith(ending));
  if (endsWith(".env")) return "env";
  if (
    endsWith(".pem .key .p12 .pfx .ppk") ||
    (name.startsWith("id_") && /^id_(rsa|dsa|ecdsa|ed25519)(_\w+)?$/.test(name))
  )
    return "key";
  const isAccount = name.startsWith("service") && /^service-?account.*\.json$/.test(name);
  return isAccount ||
    endsWith(".tfvars .tfvars.json .tfstate .tfstate.backup .kubeconfig") ||
    SETTINGS_NAMES.includes(name)
    ? "settings"
    : undefined;
}
