const CLASSES: Readonly<Record<string, string>> = {
  alpha: "a-zA-Z",
  alnum: "a-zA-Z0-9",
  digit: "0-9",
  upper: "A-Z",
  lower: "a-z",
  space: "\\s",
  blank: " \\t",
};

/** A pattern of grep, sed or awk, as JavaScript spells it. */
export function sourceOf(pattern: string, syntax: "fixed" | "basic" | "extended"): string {
  if (syntax === "fixed") return pattern.replace(/[^\w\s]/g, "\\$&");
  return pattern
    .replace(/\[:(\w+):\]/g, (whole, name: string) => CLASSES[name] ?? whole)
    .replace(/\[\^?\]?[^\]]*\]|\\.|[(){}|+?]/gs, (token) => {
      if (token === "\\<" || token === "\\>") return "\\b";
      if (syntax === "extended" || !/^\\?[(){}|+?]$/.test(token)) return token;
      // In basic syntax these are special with a backslash, and plain without one.
      return token.length === 2 ? token.charAt(1) : `\\${token}`;
    });
}
