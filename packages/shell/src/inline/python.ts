import { among } from "@nerviz/basics";
import { decodeEscapes } from "../escapes.js";
import { copy, inside, relocate } from "../programs/copiers.js";
import { isKnown, UNKNOWN } from "../text.js";
import {
  type Invocation,
  joinPaths,
  type Language,
  open,
  type Script,
  spawn,
  type Token,
  type Value,
} from "./language.js";

export const PYTHON: Language = {
  tokenize,
  bindings:
    /\bfor [^\n]{0,200}? in\b|\bdef \w+ \([^)]{0,500}|\blambda [^:]{0,200}|\bas \w+|\b\w+ (?:[-+*/%|:] ){1,2}=|(?:^|[\n;] )(?:\w+ , ){1,9}\w+ =/g,
  imports: (skeleton) => {
    const statements = skeleton.matchAll(/(?:\bfrom ([\w .]{1,200}?) )?\bimport ([^\n;]{1,500})/g);
    return [...statements].flatMap(([, from, names = ""]) =>
      names.split(",").map((item): [string, string] => {
        const [name = "", alias = name] = item.split(" as ").map((part) => part.replace(/[ ()]/g, ""));
        return [alias, from ? `${from.replaceAll(" ", "")}.${name}` : name];
      }),
    );
  },
  invoke,
};

function tokenize(code: string): Token[] {
  const pattern =
    /#[^\n]*|\\\r?\n|([rbfu]{0,2})("""|'''|"|')((?:\\.|(?!\2)[^\\])*)(?:\2|$)|([\w\u0080-\uffff]+)|(?:^|\n)([ \t]*)(?=[^\s#])|[=!<>]=|\S/gis;
  const tokens: Token[] = [];
  let brackets = 0;
  let indented = false;
  let afterColon = false;
  let deferred = false;
  for (const [text, prefix = "", , body, name, indent] of code.matchAll(pattern)) {
    if (/^(#|\\\r?\n)/.test(text) || (indent !== undefined && brackets > 0)) continue;
    if (indent !== undefined)
      [indented, afterColon, deferred] = [indent !== "", false, deferred && indent !== ""];
    if (among("( [ {", text)) brackets++;
    if (among(") ] }", text)) brackets--;
    afterColon ||= text === ":" && brackets === 0;
    deferred ||= name === "def" || name === "lambda";
    const place = { nested: indented || afterColon, deferred };
    if (body !== undefined) tokens.push({ type: "string", text: stringValue(prefix, body), ...place });
    else tokens.push({ type: name ? "name" : "symbol", text: indent === undefined ? text : "\n", ...place });
  }
  return tokens;
}

function stringValue(prefix: string, body: string): string {
  const text = /f/i.test(prefix) ? body.replace(/\{.*/s, UNKNOWN) : body;
  return /r/i.test(prefix) ? text : decodeEscapes(text);
}

function invoke(invocation: Invocation, script: Script): Value | undefined {
  const { name, args, named } = invocation;
  const { files, call } = script;
  const arg = (index: number, keyword = ""): string | undefined => (args[index] ?? named.get(keyword))?.text;
  const first = arg(0, "file") ?? arg(0, "path") ?? arg(0, "src") ?? UNKNOWN;
  const second = arg(1, "dst") ?? UNKNOWN;
  const target = (): string => (files.kind(second) === "folder" ? inside(second, first) : second);
  const is = (names: string): boolean => among(names, name);

  if (is("Path pathlib.Path os.path.join"))
    return { text: joinPaths(args.map(({ text }) => text)), isPath: name.endsWith("Path") };
  if (is("str os.fspath os.path.abspath")) return { text: first };
  if (is("os.getcwd pathlib.Path.cwd")) return { text: files.cwd ?? UNKNOWN, isPath: name.includes("Path") };
  if (is("pathlib.Path.home")) return { text: call.findings.places.home, isPath: true };
  if (is("os.path.expanduser")) return { text: first.replace(/^~(?=\/|$)/, () => call.findings.places.home) };

  if (is("open io.open codecs.open gzip.open tarfile.open zipfile.ZipFile"))
    open(files, first, arg(1, "mode") ?? "r");
  else if (is("os.remove os.unlink os.rmdir os.removedirs shutil.rmtree")) files.delete(first);
  else if (is("os.mkdir os.makedirs")) files.mkdir(first);
  else if (is("os.chmod os.utime")) files.touch(first);
  else if (is("os.truncate")) files.write(first);
  else if (is("os.symlink os.link")) files.write(second);
  else if (is("os.rename os.replace")) relocate(files, first, second);
  else if (is("shutil.move")) relocate(files, first, target());
  else if (is("shutil.copy shutil.copy2")) copy(files, first, target());
  else if (is("shutil.copyfile shutil.copytree")) copy(files, first, second);
  else if (is("os.chdir")) script.files = files.in(first);
  else if (is("os.system os.popen") || /^subprocess\.(run|call|check_call|check_output|Popen)$/.test(name))
    spawn(script, args[0]?.items ?? first);
  else if (name.includes(".")) return invokeMethod(invocation, script);
  return undefined;
}

/** The methods of a Path. Those whose names nothing else has count for an unknown receiver too. */
function invokeMethod({ name, receiver, args, named }: Invocation, { files }: Script): Value | undefined {
  const path = receiver.text;
  const first = args[0]?.text;
  const is = (methods: string): boolean => among(methods, name.slice(name.lastIndexOf(".") + 1));
  if (is("write_text write_bytes")) files.write(path);
  else if (is("read_text read_bytes")) files.read(path);
  else if (is("unlink rmdir")) files.delete(path);
  else if (is("mkdir")) files.mkdir(path);
  else if (is("touch chmod")) files.touch(path);
  else if (is("to_csv to_json to_excel to_parquet savefig") && first && isKnown(first)) files.write(first);
  else if (is("open") && (receiver.isPath || /^[wax][bt+]*$/.test(first ?? "")))
    open(files, path, first ?? named.get("mode")?.text ?? "r");
  else if (!receiver.isPath) return undefined;
  else if (is("rename replace")) relocate(files, path, first ?? UNKNOWN);
  else if (is("symlink_to hardlink_to")) files.write(path);
  else if (is("resolve absolute")) return receiver;
  else if (is("joinpath")) return { text: joinPaths([path, ...args.map(({ text }) => text)]), isPath: true };
  return undefined;
}
