import { among } from "@nerviz/basics";
import type { Behaviours, Call } from "../call.js";
import { basename, join } from "../paths.js";
import { type Arg, filledIn, isKnown, SOME_FILE, UNKNOWN } from "../text.js";
import { listFound } from "./found.js";

const TESTS_WITH_VALUE =
  "-amin -anewer -atime -Bmin -Bnewer -Btime -cmin -cnewer -context -ctime -flags -fstype -gid -group -ilname -inum -ipath -iregex -iwholename -links -lname -mmin -mnewer -mtime -perm -regex -samefile -size -type -uid -used -user -wholename -xtype";
const SETTINGS =
  "-a -and -true -depth -d -xdev -mount -follow -noleaf -daystart -ignore_readdir_race -warn -nowarn";

/** What is known of the files that reach a point in the expression. */
interface Selection {
  readonly names?: readonly string[] | undefined;
  readonly narrowed?: boolean;
  /** `-delete` takes no content with such files: they are empty, links, or folders. */
  readonly isHollow?: boolean;
}

export const FIND: Behaviours = { find: ["+", (_, call) => find(call)] };

function find(call: Call): string {
  const args = [...call.args];
  while (/^-([HLPEXsx]+|O\d)$/.test(args[0]?.text ?? "")) args.shift();
  const end = args.findIndex(({ text }) => /^(-.+|[(!])$/.test(text));
  const given = args.splice(0, end < 0 ? args.length : end).map(({ text }) => text);
  const search = new Search(call, given.length > 0 ? given : ["."], args);
  return search.run();
}

class Search {
  private output: string | undefined;
  private readonly bounds: { mindepth?: number; maxdepth?: number } = {};

  constructor(
    private readonly call: Call,
    private readonly roots: readonly string[],
    private readonly args: Arg[],
  ) {
    for (const bound of ["mindepth", "maxdepth"] as const) {
      const at = args.findIndex(({ text }) => text === `-${bound}`);
      if (at >= 0) this.bounds[bound] = Number(args.splice(at, 2)[1]?.text);
    }
  }

  run(): string {
    const { names } = this.alternatives({});
    return this.output ?? listFound(this.call, this.roots, names);
  }

  private alternatives(outer: Selection): Selection {
    const first = this.sequence(outer);
    const all = [first];
    while (among("-o -or ,", this.args[0]?.text ?? "")) {
      this.args.shift();
      all.push(this.sequence({ ...outer, narrowed: true }));
    }
    if (all.length === 1) return first;
    return {
      narrowed: true,
      names: all.every(({ names }) => names) ? all.flatMap(({ names }) => names ?? []) : undefined,
    };
  }

  private sequence(outer: Selection): Selection {
    let selection = outer;
    while (this.args[0] && !among("-o -or , )", this.args[0].text)) selection = this.primary(selection);
    return selection;
  }

  private primary(selection: Selection): Selection {
    const { files, findings } = this.call;
    const word = this.args.shift()?.text ?? "";
    const narrowed = { ...selection, narrowed: true };
    if (word === "(") {
      const inner = findings.nested(() => this.alternatives(selection));
      this.args.shift();
      return inner;
    }
    if (word === "!" || word === "-not") {
      findings.nested(() => this.primary(narrowed));
      return narrowed;
    }
    if (word === "-name" || word === "-iname") {
      const name = this.args.shift()?.text ?? UNKNOWN;
      if (name === "*") return selection;
      if (!isKnown(name) || (word === "-iname" && name.includes("["))) return narrowed;
      const anyCase = name.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
      return { narrowed: true, names: selection.names ?? [word === "-name" ? name : anyCase] };
    }
    if (word === "-empty" || (word === "-type" && among("d l", this.args[0]?.text ?? ""))) {
      if (word === "-type") this.args.shift();
      return { ...narrowed, isHollow: true };
    }
    if (word === "-path") {
      // Its stars match slashes too, so only a plain last part, or an ending, tells the name.
      const name = /\/(\*?\.?[\w.-]+)$/.exec(this.args.shift()?.text ?? "")?.[1];
      return { ...narrowed, names: selection.names ?? (name === undefined ? undefined : [name]) };
    }
    if (among("-print -print0", word)) {
      this.print(listFound(this.call, this.roots, selection.names));
      return selection;
    }
    if (word === "-delete") {
      this.print("");
      for (const root of this.roots) this.remove(root, selection, this.bounds.maxdepth === undefined);
    } else if (among("-exec -execdir -ok -okdir", word)) this.execute(selection, word.endsWith("dir"));
    else if (among("-fprint -fprint0 -fls -fprintf", word))
      files.write(this.args.splice(0, word === "-fprintf" ? 2 : 1)[0]?.text ?? "");
    else if (among("-printf -ls", word)) this.print(UNKNOWN);
    if (among(TESTS_WITH_VALUE, word) || among("-printf -regextype", word) || word.startsWith("-newer"))
      this.args.shift();
    return among(SETTINGS, word) || word === "-regextype" ? selection : narrowed;
  }

  private print(text: string): void {
    this.output = (this.output ?? "") + text;
  }

  private execute(selection: Selection, inItsFolder: boolean): void {
    const { files, start } = this.call;
    const end = this.args.findIndex(
      ({ text }, at) => text === ";" || (text === "+" && this.args[at - 1]?.text === "{}"),
    );
    const command = this.args.splice(0, end < 0 ? this.args.length : end);
    this.args.shift();
    const [program, ...words] = command.map(({ text }) => text);
    const removesAll =
      basename(program ?? "") === "rm" &&
      words.includes("{}") &&
      words.some((word) => /^(-[a-z]*r|--rec)/i.test(word));
    for (const root of this.roots) {
      const found = this.found(root, selection);
      // -execdir runs in each file's own folder, so only the file itself can be placed.
      const path = inItsFolder
        ? join(files.resolve(root) ?? UNKNOWN, found === root ? "" : basename(found))
        : found;
      this.print(start(filledIn(command, "{}", path), inItsFolder ? { files: files.in(UNKNOWN) } : {}));
      if (removesAll && !selection.narrowed) this.remove(root, selection, true);
    }
  }

  private remove(root: string, selection: Selection, toAnyDepth: boolean): void {
    const { files } = this.call;
    const { mindepth = 0 } = this.bounds;
    if (selection.narrowed || !toAnyDepth || mindepth > 1)
      files.delete(this.found(root, selection), { destroys: !selection.isHollow });
    else if (mindepth === 1) files.tree(root, { names: ["*"], destroys: true });
    else files.delete(root);
  }

  private found(root: string, { names }: Selection): string {
    if (this.call.files.kind(root) === "file") return root;
    return join(root, names ? this.call.findings.markFor(names) : SOME_FILE);
  }
}
