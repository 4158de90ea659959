import type { Behaviour, Call } from "../call.js";
import type { Options } from "../options.js";
import { basename, dirname, join } from "../paths.js";
import { move, relocate } from "../programs/copiers.js";
import { listFound, namePatternsOf } from "../programs/found.js";
import { applyPatch, patchTexts } from "../programs/patch.js";
import { isKnown, UNKNOWN } from "../text.js";

/** What subcommands do to files. Those that move between commits (checkout, reset, stash...) are not writes. */
export const GIT_EFFECTS: Readonly<Record<string, Behaviour[1]>> = {
  mv(options, call) {
    if (!options.has("dry-run")) move(options, call);
  },
  rm(options, { files }) {
    if (options.has("dry-run", "cached")) return;
    if (options.has("pathspec-from-file")) files.unknown();
    for (const path of options.words) {
      const { folder, names } = pathspec(path);
      if (/^:[!^]/.test(path)) continue;
      if (path.startsWith(":")) files.unknown();
      else if (folder !== path) files.tree(folder, names.length > 0 ? { names } : {});
      // What a forced one loses is a question for git.
      else if (files.kind(path) !== "folder") files.delete(path, { destroys: false });
      // `.git` and what is not tracked stay.
      else if (options.has("r") && files.kind(join(path, ".git"))) files.tree(path);
      else if (options.has("r")) files.delete(path, { destroys: false });
    }
  },
  apply(options, call) {
    if (
      options.has("cached") ||
      (options.has("check", "stat", "numstat", "summary") && !options.has("apply"))
    )
      return;
    for (const text of patchTexts(options.words, call)) {
      // The paths in git's own format start at the top of the repository.
      const top =
        text && /^diff --git /m.test(text) ? call.findings.disk.holderOf(".git", call.files.cwd) : undefined;
      const files = call.files.in(top).in(options.value("directory"));
      if (options.has("include", "exclude")) files.unknown();
      else
        applyPatch(text, files, { strip: Number(options.value("p") ?? 1), reverse: options.has("reverse") });
    }
  },
  clone(options, { files }) {
    const [url = "", folder] = options.words;
    const name = basename(url.replace(/\/?\.git\/?$/, "").replace(/^.*:/, ""));
    files.unpack(folder ?? (isKnown(url) ? name + (options.has("bare", "mirror") ? ".git" : "") : UNKNOWN));
  },
  init(options, { files }) {
    const [folder = "."] = options.words;
    files.mkdir(options.has("bare") ? folder : join(folder, ".git"));
  },
  worktree({ words: [action, path, target] }, { files }) {
    if (action === "add" && path) files.unpack(path);
    if (action === "move" && path && target) relocate(files, path, target);
  },
  submodule({ words: [action] }, call) {
    if (action !== "foreach") return;
    const words = call.args.map(({ text }) => text);
    const command = words.slice(words.indexOf(action) + 1);
    while (command[0]?.startsWith("-")) command.shift();
    call.shell(command.join(" "), [], { ...call, files: call.files.in(UNKNOWN) });
  },
  bundle({ words: [action, path] }, { files }) {
    if (action === "create" && path) files.output(path);
  },
  config(options, { files }) {
    const queries =
      options.has("get", "get-all", "get-regexp", "list") || /^(get|list)$/.test(options.words[0] ?? "");
    const changes =
      options.has("unset", "unset-all", "remove-section", "edit") || (options.words.length > 1 && !queries);
    for (const path of options.values("file")) if (changes) files.revise(path);
  },
  "format-patch"(options, call) {
    if (options.has("stdout", "output")) writeOutput(options, call);
    else call.files.tree(options.value("output-directory") ?? ".", { names: ["*.patch"] });
  },
  "rev-parse"({ given, words }, { files, findings }) {
    const asksForTop = words.length === 0 && given.map(({ name }) => name).join() === "show-toplevel";
    return asksForTop ? `${findings.disk.holderOf(".git", files.cwd) ?? UNKNOWN}\n` : UNKNOWN;
  },
  grep: (options, call) =>
    options.has("files-with-matches")
      ? listMatches(options.words.slice(options.separator ?? (options.has("regexp", "file") ? 0 : 1)), call)
      : UNKNOWN,
  "ls-files": (options, call) =>
    options.has("reshapes", "full-name") ? UNKNOWN : listMatches(options.words, call),
};

export function writeOutput(options: Options, { files }: Call): void {
  for (const path of options.values("output")) files.write(path);
}

/** A pathspec's star also matches `/`, so it stands for files at any depth below its plain start. */
function pathspec(text: string): { folder: string; names: string[] } {
  const wildcard = text.search(/[*?]/);
  if (wildcard < 0) return { folder: text, names: [] };
  return {
    folder: dirname(text.slice(0, wildcard + 1)),
    names: namePatternsOf([text.slice(text.lastIndexOf("*"))]).filter((name) => name.startsWith("*")),
  };
}

function listMatches(all: readonly string[], call: Call): string {
  const specs = all.filter((spec) => !/^:([!^]|\(exclude)/.test(spec));
  if (specs.some((spec) => spec.startsWith(":"))) return UNKNOWN;
  return (specs.length > 0 ? specs : ["."])
    .map(pathspec)
    .map(({ folder, names }) => listFound(call, [folder], names))
    .join("");
}
