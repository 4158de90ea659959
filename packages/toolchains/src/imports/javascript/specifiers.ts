import { is, type Token } from "../tokens.js";
import { tokenize } from "./tokens.js";

export interface Specifier {
  readonly specifier: string;
  readonly offset: number;
  readonly isTypeOnly?: boolean;
}

export function readSpecifiers(text: string, file: string): Specifier[] {
  const isComponent = /\.(vue|svelte)$/i.test(file);
  const code = isComponent ? scriptsOf(text) : text;
  // Most of a file comes after its last import, and need not be read.
  const last = [...code.matchAll(/\b(?:(?:import|require)\s*[("'/]|from\s*["'/])/g)].at(-1);
  const tokens = last ? tokenize(code, !isComponent && !/\.[cm]?ts$/i.test(file), last.index) : [];
  const found: Specifier[] = [];
  let statement: number | undefined;
  for (const [index, token] of tokens.entries()) {
    if (token.kind !== "name" || is(tokens[index - 1], ".", "?.")) continue;
    const next = tokens[index + 1];
    if (is(token, "import", "export")) statement = index;
    if (is(token, "import", "from") && statement !== undefined && next?.kind === "string") {
      const clause = tokens
        .slice(statement + 1, index)
        .map(({ text }) => text)
        .join(" ");
      const isTypeOnly = /^type |^\{( type [^,}]+,?)+ ?\}$/.test(clause) || undefined;
      found.push({ specifier: next.text, offset: tokens[statement]?.offset ?? 0, isTypeOnly });
      statement = undefined;
    } else if (is(token, "import", "require") && is(next, "(")) {
      const specifier = argumentAt(tokens, index + 2);
      if (specifier) found.push({ specifier, offset: token.offset });
    }
  }
  return found;
}

/** Of a computed name, such as `"../infra/" + name`, the folder is known. */
function argumentAt(tokens: readonly Token[], index: number): string | undefined {
  const { kind, text = "" } = tokens[index] ?? {};
  if (kind === "string" && !is(tokens[index + 1], "+")) return text;
  const start = kind === "string" ? text : (/^`(.*)\$\{$/.exec(text)?.[1] ?? "");
  return start.includes("/") ? start.replace(/[^/]*$/, "*") : undefined;
}

/** Blanks the markup around them, so that offsets hold. */
function scriptsOf(component: string): string {
  let scripts = "";
  for (const { 1: tag = "", 2: script, index } of component.matchAll(
    /<!--[\s\S]*?-->|(<script\b(?:"[^"]*"|[^">])*>)([\s\S]*?)(?:<\/script>|$)/g,
  )) {
    if (script) scripts = scripts.padEnd(index + tag.length) + script;
  }
  return scripts;
}
