import { among } from "@nerviz/basics";
import { decodeEscapes } from "../escapes.js";
import { LIMITS } from "../limits.js";
import { copy, relocate } from "../programs/copiers.js";
import { UNKNOWN } from "../text.js";
import {
  type Invocation,
  joinPaths,
  type Language,
  NOTHING,
  open,
  type Script,
  spawn,
  type Token,
  type Value,
} from "./language.js";

export const JAVASCRIPT: Language = {
  tokenize,
  bindings:
    /(?<!\S)[\w$]+ (?:of|in|=>)(?= )|\([^()]{0,500}\) =>|\bfunction [^)]{0,500}|(?<!\S)[\w$]+ (?:[-+|?&] ){1,2}=(?= )|[[{][\w$ ,:]{0,500}[\]}] (?:=|of)(?= )/g,
  imports: () => [],
  invoke,
};

function tokenize(code: string): Token[] {
  const pattern =
    /\/\/[^\n]*|\/\*.*?(?:\*\/|$)|(["'`])((?:\\.|(?!\1)[^\\])*)(?:\1|$)|([\w$\u0080-\uffff]+)|=>|[=!<>]==?|\?\.|[\S\n]/gs;
  const regularExpression = /(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,1000}\//y;
  const tokens: Token[] = [];
  const brackets: string[] = [];
  let conditional = false;
  for (let match = pattern.exec(code); match; match = pattern.exec(code)) {
    const [text, quote, body, name] = match;
    const previous = tokens.at(-1);
    if (/^\/[/*]/.test(text) || (text === "\n" && among("( [", brackets.at(-1) ?? ""))) continue;
    if (text === "." && previous?.text === "\n") tokens.pop();
    if (among("( [ {", text)) brackets.push(text);
    if (among(") ] }", text)) brackets.pop();
    conditional = among("if else for while && ?", text) || (conditional && !among("; \n", text));
    const place = { nested: brackets.length > 0 || conditional, deferred: brackets.includes("{") };
    const startsValue =
      !previous || previous.text === "return" || (previous.type === "symbol" && !among(") ]", previous.text));
    regularExpression.lastIndex = pattern.lastIndex;
    if (text === "/" && startsValue && regularExpression.test(code)) {
      pattern.lastIndex = regularExpression.lastIndex;
      tokens.push({ type: "string", text: UNKNOWN, ...place });
    } else if (body !== undefined) {
      tokens.push({
        type: "string",
        text: decodeEscapes(quote === "`" ? body.replace(/\$\{.*/s, UNKNOWN) : body),
        ...place,
      });
    } else tokens.push({ type: name ? "name" : "symbol", text: text === "?." ? "." : text, ...place });
    // The evaluation gives up long before this depth.
    if (brackets.length > 2 * LIMITS.nesting) break;
  }
  return tokens;
}

function invoke({ name, args }: Invocation, script: Script): Value | undefined {
  const { files, call, code } = script;
  const texts = args.map(({ text }) => text);
  const [first = UNKNOWN, second = UNKNOWN] = texts;
  if (name === "require" || name === "import")
    return { ...NOTHING, name: first.replace(/^node:/, "").replace("/", ".") };
  if (name === "path.join" || name === "join") return { text: texts.join("/") };
  if (name === "path.resolve") return { text: joinPaths(texts) };
  if (name === "process.cwd") return { text: files.cwd ?? UNKNOWN };
  if (name === "os.homedir") return { text: call.findings.places.home };
  if (name === "os.tmpdir") return { text: call.findings.places.temp };
  if (name === "process.chdir") script.files = files.in(first);

  // A short name such as `rm` or `exec` could be anyone's, unless it comes from the module.
  const method = name.slice(name.lastIndexOf(".") + 1);
  const imported = (): boolean =>
    !name.includes(".") && new RegExp(`\\b${method}\\b[\\w\\s,]{0,200}\\}\\s*(=|from)`).test(code);
  const isNodes = (): boolean =>
    /Sync$|File$|Stream$/.test(method) || /^(fs|child_process|Deno)/.test(name) || imported();
  const is = (methods: string): boolean => among(methods, method.replace(/Sync$/, "")) && isNodes();
  if (is("writeFile writeTextFile createWriteStream truncate") || name === "Bun.write") files.write(first);
  else if (is("appendFile")) files.write(first, { append: true });
  else if (is("readFile readTextFile createReadStream")) files.read(first);
  else if (is("open")) open(files, first, args[1]?.text ?? "r");
  else if (is("rm rmdir unlink remove")) files.delete(first);
  else if (is("mkdir")) files.mkdir(first);
  else if (is("chmod utimes")) files.touch(first);
  else if (is("symlink link")) files.write(second);
  else if (is("rename")) relocate(files, first, second);
  else if (is("copyFile cp")) copy(files, first, second);
  else if (is("exec")) spawn(script, first);
  else if (is("spawn execFile")) spawn(script, [first, ...(args[1]?.items ?? (args[1] ? [UNKNOWN] : []))]);
  return undefined;
}
