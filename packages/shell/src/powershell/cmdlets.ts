import { among } from "@nerviz/basics";
import type { Files } from "../files.js";
import type { Findings } from "../findings.js";
import { glob } from "../glob.js";
import { LIMITS } from "../limits.js";
import { dirname, join } from "../paths.js";
import { copy, inside, relocate } from "../programs/copiers.js";
import { type Arg, isKnown, UNKNOWN } from "../text.js";
import { type Bound, bind } from "./parameters.js";

export interface Session {
  readonly findings: Findings;
  cwd: string | undefined;
  /** What Push-Location has saved. */
  locations: readonly (string | undefined)[];
  /** By name in lower case. */
  variables: Map<string, string>;
  env: Record<string, Arg>;
}

/** Names with aliases; parameters, of which those with `@` are also positional and those with `=` take a value; effect. */
type Cmdlet = readonly [
  names: string,
  parameters: string,
  run: (bound: Bound, files: Files, session: Session) => void,
];

const COMMON =
  "literalpath= filter= include= exclude= encoding= erroraction= ea= warningaction= errorvariable= outvariable= whatif force";

/** Built on demand, so that bash pays nothing for it. */
const cmdlets = (): Cmdlet[] => [
  ["set-content", "path@ value@ nonewline", each((files, path) => files.write(path))],
  ["add-content ac", "path@ value@ nonewline", each((files, path) => files.write(path, { append: true }))],
  ["clear-content clc", "path@", each((files, path) => files.fill(path, "", false))],
  [
    "out-file tee-object tee export-csv epcsv export-clixml",
    "path@ filepath= inputobject= variable= width= delimiter= append",
    each((files, path, bound) => files.write(path, bound.has("append") ? { append: true } : {})),
  ],
  [
    "get-content gc cat type import-csv",
    "path@ totalcount= head= first= tail= last= delimiter= raw",
    each((files, path) => files.read(path)),
  ],
  ["select-string sls", "pattern@ path@ context=", each((files, path) => files.read(path))],
  ["remove-item ri rm del erase rd rmdir", "path@ recurse", removeItem],
  ["new-item ni", "path@ name= itemtype= type= value= target=", newItem(false)],
  ["mkdir md", "path@ name=", newItem(true)],
  ["copy-item cpi cp copy", "path@ destination@ recurse", transfer(copy)],
  ["move-item mi mv move", "path@ destination@", transfer(relocate)],
  [
    "rename-item rni ren",
    "path@ newname@",
    each(
      (files, path, bound) =>
        relocate(files, path, inside(dirname(path), bound.get("newname")?.[0] ?? UNKNOWN)),
      [UNKNOWN],
    ),
  ],
  [
    "expand-archive",
    "path@ destinationpath@",
    (bound, files) => files.tree(bound.get("destinationpath")?.[0] ?? "."),
  ],
  [
    "compress-archive",
    "path@ destinationpath@ compressionlevel=",
    (bound, files) => files.write(bound.get("destinationpath")?.[0] ?? ""),
  ],
  [
    "invoke-webrequest iwr invoke-restmethod irm",
    "uri@ outfile= method= headers= body=",
    (bound, files) => files.write(bound.get("outfile")?.[0] ?? ""),
  ],
  ["invoke-expression iex", "command@", (_, files) => files.unknown()],
  ["set-location sl cd chdir", "path@", setLocation],
  [
    "push-location pushd",
    "path@ stackname=",
    (bound, files, session) => {
      session.locations = [session.cwd, ...session.locations];
      if (bound.has("path") || bound.has("literalpath")) setLocation(bound, files, session);
    },
  ],
  [
    "pop-location popd",
    "stackname=",
    (_, __, session) => {
      [session.cwd, ...session.locations] = session.locations;
    },
  ],
];

/** Each argument is a list, as `a, b` is one. False when the name is no cmdlet that is known here. */
export function runCmdlet(
  name: string,
  args: readonly (readonly Arg[])[],
  files: Files,
  session: Session,
): boolean {
  const cmdlet = cmdlets().find(([names]) => among(names, name.toLowerCase()));
  if (!cmdlet) return false;
  const bound = bind(args, `${cmdlet[1]} ${COMMON}`.split(" "), session.findings.places.home);
  if (!bound.has("whatif")) cmdlet[2](bound, files, session);
  return true;
}

/** `piped` stands for the paths when none is given, for cmdlets that take them from the pipeline. */
function each(
  effect: (files: Files, path: string, bound: Bound) => void,
  piped: readonly string[] = [],
): Cmdlet[2] {
  return (bound, files, { findings }) => {
    const expand = (path: string): string[] => {
      const wild = /[*?]/.test(path) && isKnown(path);
      const found = wild
        ? glob(path, findings, { cwd: files.cwd, options: ["dotglob"], folders: LIMITS.folders })
        : [];
      return found.length > 0 ? found : [path];
    };
    for (const path of bound.get("literalpath") ?? bound.get("path")?.flatMap(expand) ?? piped)
      effect(files, path, bound);
  };
}

function removeItem(bound: Bound, files: Files, session: Session): void {
  const paths = bound.get("path") ?? [];
  const folderOf = (path: string): string => (/[*?]/.test(path) ? dirname(path) : path);
  if (bound.has("include") || bound.has("exclude") || bound.has("filter")) {
    const names = bound.get("include") ?? bound.get("filter");
    for (const path of bound.get("literalpath") ?? bound.get("path") ?? [UNKNOWN])
      files.tree(folderOf(path), names?.every(isKnown) ? { names } : {});
    return;
  }
  for (const path of paths)
    if (bound.has("recurse") && /(^|\/)\*$/.test(path)) files.tree(dirname(path), { names: ["*"] });
  each((_, path) => files.delete(path), [UNKNOWN])(bound, files, session);
}

function newItem(makesFolder: boolean): Cmdlet[2] {
  return (bound, files) => {
    const [type = ""] = bound.get("itemtype") ?? bound.get("type") ?? [];
    const [name = "."] = bound.get("name") ?? [];
    for (const folder of bound.get("path") ?? ["."]) {
      if (makesFolder || /^d/i.test(type)) files.mkdir(join(folder, name));
      else files.write(join(folder, name));
    }
  };
}

function transfer(effect: typeof copy): Cmdlet[2] {
  return each(
    (files, source, bound) => {
      const [destination = "."] = bound.get("destination") ?? [];
      effect(
        files,
        source,
        destination.endsWith("/") || files.kind(destination) === "folder"
          ? inside(destination, source)
          : destination,
      );
    },
    [UNKNOWN],
  );
}

function setLocation(bound: Bound, files: Files, session: Session): void {
  const [path = session.findings.places.home] = bound.get("literalpath") ?? bound.get("path") ?? [];
  session.cwd = files.in(/^[+-]$|[*?]/.test(path) ? UNKNOWN : path).cwd;
}
