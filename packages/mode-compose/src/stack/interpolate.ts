export type Variables = (name: string) => string | undefined;

const NAME = /[A-Za-z_]\w*/y;
const BRACED = /^([A-Za-z_]\w*)(?:(:?)([-+?])(.*))?$/s;

const UNSET = "\0";

/** Whether the text needs a variable that is not set here. The user's own shell may well set it. */
export function lacksVariable(text: string, variables: Variables): boolean {
  return interpolate(text, variables, UNSET).includes(UNSET);
}

/** `$VAR`, `${VAR}`, `$$`, and `:-`, `:+` and `:?` with or without the colon. What is none of these stays. */
export function interpolate(text: string, variables: Variables, unset = ""): string {
  let result = "";
  let done = 0;
  for (let at = text.indexOf("$"); at !== -1; at = text.indexOf("$", done)) {
    const [value, end] = referenceAt(text, at, variables, unset);
    result += text.slice(done, at) + value;
    done = end;
  }
  return result + text.slice(done);
}

function referenceAt(
  text: string,
  at: number,
  variables: Variables,
  unset: string,
): [value: string, end: number] {
  if (text[at + 1] === "$") return ["$", at + 2];
  if (text[at + 1] === "{") {
    const end = afterClosingBrace(text, at + 1);
    return [braced(text.slice(at, end), variables, unset), end];
  }
  NAME.lastIndex = at + 1;
  const name = NAME.exec(text)?.[0];
  return name ? [variables(name) ?? unset, at + 1 + name.length] : ["$", at + 1];
}

function afterClosingBrace(text: string, opening: number): number {
  let depth = 0;
  for (let at = opening; at < text.length; at++) {
    if (text[at] === "{") depth++;
    if (text[at] === "}" && --depth === 0) return at + 1;
  }
  return text.length;
}

function braced(reference: string, variables: Variables, unset: string): string {
  const [, name, colon, operator, operand = ""] = BRACED.exec(reference.slice(2, -1)) ?? [];
  if (!name || !reference.endsWith("}")) return reference;
  const value = variables(name);
  const isSet = colon ? Boolean(value) : value !== undefined;
  if (operator === "-" && !isSet) return interpolate(operand, variables, unset);
  if (operator === "+") return isSet ? interpolate(operand, variables, unset) : "";
  // Compose refuses an unset `${VAR:?}`, but the user's own shell may well set it.
  return value ?? unset;
}
