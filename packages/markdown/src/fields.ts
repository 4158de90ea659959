// Top-level values of a frontmatter, read without YAML: the client accepts frontmatter that a YAML parser rejects.
// An entry of its own, so that a hook which needs one value loads nothing else.

/** Lenient about what comes before the block, and about YAML's other ending. */
const BLOCK = /^\s*---[ \t]*[\r\n]([\s\S]*?)[\r\n](?:---|\.\.\.\s)/;

/** One value on one line, without its quotes or a comment. */
export function plainValueOf(
  markdown: string,
  key: string,
  { anyCase }: { readonly anyCase?: boolean } = {},
): string | undefined {
  const flags = anyCase ? "im" : "m";
  const line = new RegExp(`^${key}[ \\t]*:(.*)`, flags).exec(blockOf(markdown))?.[1];
  const value = line?.replace(/\s#.*/, "").trim();
  return value?.replace(/^(["'])(.*)\1$/, "$2") || undefined;
}

/** Names with commas between them, or a YAML list in either form. */
export function plainListOf(markdown: string, key: string): string[] | undefined {
  const value = new RegExp(`^${key}[ \\t]*:(.*(\\r?\\n[ \\t-].*)*)`, "m").exec(blockOf(markdown))?.[1];
  return value?.replace(/\(.*?\)|\s#.*|^\s*- /gm, " ").match(/[\w*][\w*-]*/g) ?? undefined;
}

function blockOf(markdown: string): string {
  return BLOCK.exec(`${markdown}\n`)?.[1] ?? "";
}
