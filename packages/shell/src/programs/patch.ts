import type { Behaviours, Call } from "../call.js";
import type { Files } from "../files.js";
import { basename } from "../paths.js";
import { relocate } from "./copiers.js";

interface Change {
  old?: string | undefined;
  new?: string | undefined;
  how?: string;
}

interface Settings {
  /** Leading segments to take off. Without it, `patch` keeps the last one only. */
  readonly strip: number | undefined;
  readonly reverse: boolean;
  readonly backup?: string | undefined;
}

export const PATCH: Behaviours = {
  patch: [
    `~ p|strip= i|input= o|output= d|directory= R|reverse C|check|dry-run b|backup z|suffix= r|reject-file= B|prefix= D|ifdef= F|fuzz=
     V|version-control= Y|basename-prefix= g|get= v|version help`,
    (options, call) => {
      if (options.has("dry-run")) return;
      const files = call.files.in(options.value("directory"));
      const [original, patch = options.value("input")] = options.words;
      const output = options.value("output") ?? original;
      if (output !== undefined) return output === original ? files.revise(output) : files.output(output);
      const strip = options.has("strip") ? Number(options.value("strip")) : undefined;
      const backup = options.has("backup") ? (options.value("suffix") ?? ".orig") : undefined;
      const [text] = patchTexts(patch ? [patch] : [], { ...call, files });
      applyPatch(text, files, { strip, reverse: options.has("reverse"), backup });
    },
  ],
};

export function patchTexts(paths: readonly string[], { files, stdin }: Call): (string | undefined)[] {
  return (paths.length > 0 ? paths : ["-"]).map((path) => {
    if (path !== "-") return files.text(path);
    return stdin.file === undefined ? stdin.text : files.text(stdin.file);
  });
}

export function applyPatch(
  text: string | undefined,
  files: Files,
  { strip, reverse, backup }: Settings,
): void {
  const changes = changesIn(text ?? "");
  if (changes.length === 0 && text !== "") files.unknown();
  const stripped = (path: string | undefined): string | undefined =>
    path && (strip === undefined ? basename(path) : path.split(/\/+/).slice(strip).join("/"));
  for (const change of changes) {
    const [before, after] = (reverse ? [change.new, change.old] : [change.old, change.new]).map(stripped);
    if (after === undefined) files.delete(before ?? "", { destroys: false });
    else if (before && change.how === "rename") {
      relocate(files, before, after);
      files.revise(after);
    } else {
      // `diff -u file file.new` changes whichever of the two exists.
      const path = before && !change.how && !files.kind(after) && files.kind(before) ? before : after;
      if (backup) files.write(path + backup);
      files.revise(path);
    }
  }
}

/** Reads the headers of a unified, context or git diff. A hunk's own lines may look like headers, so they are counted off. */
function changesIn(text: string): Change[] {
  const changes: Change[] = [];
  const lines = text.split(/\r?\n/);
  let open: Change | undefined;
  let remaining = 0;
  for (const [index, line] of lines.entries()) {
    const next = lines[index + 1] ?? "";
    const isHeader =
      (line.startsWith("--- ") && next.startsWith("+++ ")) ||
      (line.startsWith("*** ") && next.startsWith("--- ") && !line.endsWith("****"));
    // Patches that are typed by hand often count wrongly, so a header with a hunk after it always wins.
    if (isHeader && (remaining <= 0 || lines[index + 2]?.startsWith("@@"))) {
      if (open) changes.pop();
      changes.push({ ...open, old: pathIn(line.slice(4)), new: pathIn(next.slice(4)) });
      open = undefined;
    } else if (line.startsWith("diff --git ")) {
      const [, old = "", current = ""] = /^diff --git ("[^"]*"|.*?) ("[^"]*"|\w\/.*|\S+)$/.exec(line) ?? [];
      open = { old: pathIn(old), new: pathIn(current) };
      changes.push(open);
      remaining = 0;
    } else if (line.startsWith("@@ ")) remaining = Number(/^@@ -\d+,(\d+)/.exec(line)?.[1] ?? 1);
    else if (/^[ -]/.test(line)) remaining--;
    else if (open && /^(rename|copy) from /.test(line)) open.how = line.slice(0, line.indexOf(" "));
    else if (open && line.startsWith("deleted file")) open.new = undefined;
    else if (open && line.startsWith("new file")) open.old = undefined;
  }
  return changes;
}

function pathIn(field: string): string | undefined {
  const [name = ""] = field.split("\t");
  if (!name.startsWith('"')) return name === "/dev/null" ? undefined : name;
  // Git quotes the bytes of other letters than ASCII in octal.
  return name.slice(1, -1).replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, octal?: string, plain?: string) =>
    octal
      ? Buffer.from(
          octal
            .split("\\")
            .slice(1)
            .map((digits) => Number.parseInt(digits, 8)),
        ).toString()
      : (plain ?? ""),
  );
}
