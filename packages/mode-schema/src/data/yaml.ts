import { attempt, upTo } from "@nerviz/basics";
import { Composer, type Document, Parser } from "yaml";

const OPTIONS = { uniqueKeys: false, logLevel: "silent" } as const;

export type Yaml =
  | { readonly document: Document; readonly value: unknown; readonly problem?: undefined }
  | { readonly problem: { readonly offset: number; readonly cause: string } };

export function parseYaml(text: string): Yaml {
  const document = attempt(() => documentOf(text));
  if (!document) return { problem: { offset: 0, cause: "It nests too deeply" } };
  const [first] = document.errors;
  if (first) return { problem: { offset: first.pos[0], cause: first.message.replace(/: .*/s, "") } };
  try {
    return { document, value: document.toJS() };
  } catch {
    const offset = Math.max(text.search(/(?<=[\s[])\*/), 0);
    return { problem: { offset, cause: "A value starts with `*` and has no quotes" } };
  }
}

export function documentOf(text: string): Document | undefined {
  // Only the first error is shown, and the parser would build one for each stray sign.
  const tokens = upTo(new Parser().parse(text), ({ type }) => type === "error");
  const [first] = new Composer(OPTIONS).compose(tokens, true, text.length);
  return first;
}
