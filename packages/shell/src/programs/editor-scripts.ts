// The files that a sed or awk script writes by itself. Patterns and texts are skipped, as they may hold anything.
import { UNKNOWN } from "../text.js";

/** The files of `w` commands and flags. */
export function writtenBySed(script: string): string[] {
  if (!/[wW] /.test(script)) return [];
  const text = (end: string): string => String.raw`(?:\\.|(?!${end})[^\\])*${end}`;
  // Between brackets, the delimiter is a character like any other.
  const pattern = (end: string): string =>
    String.raw`(?:\\.|\[(?:\[:\w+:\]|(?!\[:)[^\]])*\]|(?!${end})[^\\[])*${end}`;
  const tokens = [
    String.raw`s(.)${pattern("\\1")}${text("\\1")}[gpiImMe\d]*`,
    `y(.)${text("\\2")}${text("\\2")}`,
    String.raw`\\(.)${pattern("\\3")}`,
    `/${pattern("/")}`,
    String.raw`[aicr#:](?:\\.|[^\\\n])*|[bt][^;\n]*`,
    String.raw`[wW] +(?<path>[^\n]+)`,
  ];
  return [...script.matchAll(new RegExp(tokens.join("|"), "gs"))].flatMap(({ groups }) => groups?.path ?? []);
}

/** Only in a print statement, and outside parentheses, is `>` a redirection. */
export function writtenByAwk(program: string): { path: string; append: boolean }[] {
  const strings: string[] = [];
  // Where a value is due, a slash starts a pattern. Anywhere else it divides.
  let code = program.replace(
    /"((?:\\.|[^"\\])*)"|(^|[(,~!&|{};\n])[ \t]*\/(?:\\.|[^\\/\n])*\//g,
    (_, text?: string, before?: string) =>
      text === undefined ? `${before}_` : `"${strings.push(text) - 1}"`,
  );
  for (let depth = 0; depth < 5; depth++) code = code.replace(/\([^()]*\)/g, "_");
  const redirections = code.matchAll(/\bprintf?\b[^;{}\n>|]{0,500}(>>?)\s*(?:"(\d+)"\s*(?=[;}\n]|$))?/g);
  return [...redirections].map(([, operator, index]) => ({
    path: strings[Number(index)] ?? UNKNOWN,
    append: operator === ">>",
  }));
}
