/** `*` stands for any text. No regular expression, which would backtrack without end over many stars. */
export function matchesWildcard(text: string, pattern: string): boolean {
  if (!pattern.includes("*")) return text === pattern;
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop() ?? "";
  let next = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, next);
    if (found < 0) return false;
    next = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && next <= text.length - last.length;
}
