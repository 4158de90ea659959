import type { Behaviours, Call } from "../call.js";
import type { Options } from "../options.js";
import { join } from "../paths.js";
import { isKnown, SOME_FILE } from "../text.js";

export const DOWNLOADERS: Behaviours = {
  curl: [
    `o|output= output-dir= O|remote-name-all|remote-name J|remote-header-name url= K|config= T|upload-file= F|form=
     D|c|dump-header|cookie-jar|trace|trace-ascii|stderr|etag-save|libcurl|side-file=
     d|H|w|data-binary|data-ascii|data-urlencode|json|header|write-out|data=
     A|b|C|e|E|m|P|Q|r|t|u|U|x|X|y|Y|z|user-agent|cookie|continue-at|referer|cert|key|cacert|capath|max-time|range|user|proxy|other=
     proxy-user|request|data-raw|form-string|connect-timeout|retry|retry-delay|retry-max-time|max-redirs|limit-rate|resolve|other=
     connect-to|proto|unix-socket|interface|noproxy|oauth2-bearer|aws-sigv4|max-filesize|time-cond|url-query|speed-limit|speed-time|other= h|help V|version`,
    curl,
  ],
  wget: [
    `O|output-document= o|a|output-file|append-output|save-cookies|side-file= P|directory-prefix= spider|delete-after|keeps-nothing
     r|m|p|x|recursive|mirror|page-requisites|force-directories|content-disposition|trust-server-names|any-name i|input-file=
     post-file|body-file= n= A|B|D|e|I|l|Q|R|t|T|U|w|X|accept|reject|domains|execute|level|tries|timeout|user-agent|wait|other=
     header|user|password|post-data|body-data|method|referer|load-cookies|limit-rate|progress|ca-certificate|other= h|help V|version`,
    wget,
  ],
};

function curl(options: Options, { files }: Call): void {
  const folder = files.in(options.value("output-dir"));
  for (const path of options.values("output")) folder.output(path.replace(/#\d[^/]*$/, SOME_FILE));
  if (options.has("remote-name")) {
    const urls = [...options.words, ...options.values("url")];
    for (const url of urls) folder.write(options.has("remote-header-name") ? SOME_FILE : remoteName(url));
  }
  for (const path of options.values("side-file")) files.output(path);
  const sent = options.values("data").flatMap((value) => /^\w*@(.+)/.exec(value)?.[1] ?? []);
  const attached = options.values("form").flatMap((value) => /^[^=]*=[@<]([^;]+)/.exec(value)?.[1] ?? []);
  for (const path of [...sent, ...attached, ...options.values("upload-file", "config")]) files.read(path);
}

function wget(options: Options, { files }: Call): void {
  for (const path of options.values("side-file")) files.output(path);
  for (const path of options.values("body-file", "input-file")) files.read(path);
  const document = options.value("output-document");
  const folder = options.value("directory-prefix") ?? ".";
  if (options.has("keeps-nothing") || document === "-") return;
  if (document !== undefined) files.write(document);
  else if (options.has("any-name", "input-file")) files.tree(folder);
  else for (const url of options.words) files.write(join(folder, remoteName(url) || "index.html"));
}

function remoteName(url: string): string {
  const [, ...segments] = url.replace(/^\w+:\/\/|[?#].*/gs, "").split("/");
  const name = segments.at(-1) ?? (isKnown(url) ? "" : SOME_FILE);
  return isKnown(name) && !/[[{]/.test(name) ? name : SOME_FILE;
}
