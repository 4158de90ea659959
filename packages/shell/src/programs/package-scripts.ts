import { entriesIn, type Fields, fieldsOf, parseFields, textOf } from "@nerviz/basics";
import type { Call } from "../call.js";
import type { Files } from "../files.js";
import { basename, join } from "../paths.js";
import { matcher } from "../pattern.js";
import type { Arg } from "../text.js";

const WORKSPACE_DEPTH = 3;
const MAX_FOLDERS = 300;

export interface Package {
  readonly folder: string;
  readonly manifest: Fields;
}

/** The package that a command stands in. */
export function packageAround({ cwd }: Files, call: Call): Package | undefined {
  const folder = call.findings.disk.holderOf("package.json", cwd);
  return folder === undefined ? undefined : packageIn(folder, call);
}

/** The packages of the repository that one of the filters names, by name, by folder or with a star. */
export function packagesNamed(filters: readonly string[], files: Files, call: Call): Package[] {
  const top = call.findings.disk.holderOf(".git", files.cwd) ?? files.cwd;
  // pnpm's `...` adds the dependencies or the dependents.
  const names = filters.map((filter) => filter.replace(/^\.\.\.\^?|\^?\.\.\.$/g, ""));
  const isNamed = ({ folder, manifest }: Package): boolean => {
    const name = textOf(manifest.name) ?? "";
    return names.some((each) => files.resolve(each) === folder || [name, basename(name)].some(matcher(each)));
  };
  return top === undefined ? [] : packagesBelow(top, call).filter(isNamed);
}

/** Follows the script, and those that run before and after it. False when no package has it. */
export function runScript(
  name: string,
  args: readonly Arg[],
  packages: readonly Package[],
  call: Call,
): boolean {
  const { findings } = call;
  const owners = packages.filter(({ manifest }) => textOf(fieldsOf(manifest.scripts)[name]) !== undefined);
  for (const { folder, manifest } of owners) {
    const key = join(folder, name);
    if (findings.openScripts.has(key)) continue;
    findings.openScripts.add(key);
    for (const each of [`pre${name}`, name, `post${name}`]) {
      const code = textOf(fieldsOf(manifest.scripts)[each]);
      const given = each === name ? args.map(({ text }) => text) : [];
      if (code === undefined) continue;
      findings.within("script", () =>
        call.shell(given.length > 0 ? `${code} "$@"` : code, ["sh", ...given], {
          ...call,
          files: call.files.in(folder),
        }),
      );
    }
    findings.openScripts.delete(key);
  }
  return owners.length > 0;
}

function packageIn(folder: string, { findings }: Call): Package | undefined {
  const manifest = parseFields(findings.disk.text(join(folder, "package.json")));
  return manifest && { folder, manifest };
}

/** The search ends at each package, so it never walks their sources. */
function packagesBelow(top: string, call: Call): Package[] {
  const packages: Package[] = [];
  const queue = [{ folder: top, depth: 0 }];
  for (const { folder, depth } of queue) {
    const found = depth > 0 ? packageIn(folder, call) : undefined;
    if (found) packages.push(found);
    if (found || depth === WORKSPACE_DEPTH || queue.length > MAX_FOLDERS) continue;
    for (const entry of entriesIn(folder)) {
      if (entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name))
        queue.push({ folder: join(folder, entry.name), depth: depth + 1 });
    }
  }
  return packages;
}
