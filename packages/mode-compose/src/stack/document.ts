// One Compose file as plain data.
import { messageOf, readText } from "@nerviz/basics";
import {
  Composer,
  type CST,
  type Document,
  isCollection,
  isMap,
  isNode,
  isScalar,
  LineCounter,
  Parser,
  visit,
} from "yaml";
import type { Place } from "../problem.js";

const MAX_CHARACTERS = 2_000_000;
/** Far more than the parser's default, which a big stack with shared anchors exceeds. */
const MAX_ALIASES = 10_000;
const TAGS = ["!reset", "!override"] as const;

export type Mapping = Readonly<Record<string, unknown>>;

/** A key of a mapping, with the tag that says how it is merged. */
export interface Entry {
  readonly key: string;
  readonly value: unknown;
  readonly tag?: (typeof TAGS)[number];
}

export interface ComposeDocument {
  readonly data: Mapping;
  /** Of the deepest of these keys that is written in the file. */
  placeOf(...keys: string[]): Place;
}

/** Compose would refuse the files too. */
export class InvalidFile extends Error {
  constructor(
    message: string,
    readonly place: Place | undefined,
  ) {
    super(message);
  }
}

/** Nothing if there is no such file. */
export function readDocuments(file: string): ComposeDocument[] | undefined {
  const text = readText(file);
  if (text === undefined) return undefined;
  if (text.length > MAX_CHARACTERS) throw new InvalidFile("It is too big for a Compose file.", { file });
  const lineCounter = new LineCounter();
  const placeAt = (offset = 0): Place => ({ file, line: lineCounter.linePos(offset).line });
  return parse(text, lineCounter, file).map((document) => {
    const [error] = document.errors;
    if (error) throw new InvalidFile(`It is not valid YAML: ${error.message}.`, placeAt(error.pos[0]));
    return {
      data: dataOf(document, file, placeAt),
      placeOf: (...keys) => placeAt(offsetOf(document.contents, keys)),
    };
  });
}

/** Tagged entries come last, since they win over what a merge key brought. */
export function entriesOf(value: unknown): Entry[] {
  const entries = Object.entries(isMapping(value) ? value : {}).map(([key, value]): Entry => {
    const tag = TAGS.find((each) => key.startsWith(`${each} `));
    return { key: tag ? key.slice(tag.length + 1) : key, value, tag };
  });
  return [...entries.filter(({ tag }) => !tag), ...entries.filter(({ tag }) => tag)];
}

export function isMapping(value: unknown): value is Mapping {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Many keys take one item in place of a list. */
export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [value ?? []].flat();
}

function parse(text: string, lineCounter: LineCounter, file: string): Document.Parsed[] {
  try {
    // The parser's own search for a repeated key takes quadratic time.
    const composer = new Composer({ merge: true, uniqueKeys: false, logLevel: "silent" });
    const tokens = upToFirstError(new Parser(lineCounter.addNewLine).parse(text));
    return [...composer.compose(tokens, true, text.length)];
  } catch {
    throw new InvalidFile("It is not valid YAML: it nests too deeply.", { file });
  }
}

/** Only the first error is shown, and the parser would build one for each stray sign. */
function* upToFirstError(tokens: Iterable<CST.Token>): Generator<CST.Token> {
  for (const token of tokens) {
    yield token;
    if (token.type === "error") return;
  }
}

function dataOf(document: Document, file: string, placeAt: (offset?: number) => Place): Mapping {
  visit(document, {
    Alias(_, { source, range }, parents) {
      if (parents.some((parent) => isCollection(parent) && parent.anchor === source))
        throw new InvalidFile(`Anchor \`${source}\` holds itself.`, placeAt(range?.[0]));
    },
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const key of items.map((item) => item.key).filter(isScalar)) {
        if (seen.has(key.value))
          throw new InvalidFile("It is not valid YAML: keys must be unique.", placeAt(key.range?.[0]));
        seen.add(key.value);
      }
    },
    // Kafka's settings hold 64-bit numbers, which would be rounded.
    Scalar(_, scalar) {
      if (Number.isInteger(scalar.value) && !Number.isSafeInteger(scalar.value)) scalar.value = scalar.source;
    },
    // Plain data has no tags, so each moves into its key, where it also survives an alias.
    Pair(_, { key, value }) {
      const tag = isNode(value) && TAGS.find((each) => each === value.tag);
      if (tag && isScalar(key)) key.value = `${tag} ${key.value}`;
    },
  });
  let data: unknown;
  try {
    data = document.toJS({ maxAliasCount: MAX_ALIASES }) ?? {};
  } catch (error) {
    throw new InvalidFile(`It is not valid YAML: ${messageOf(error)}.`, { file });
  }
  if (isMapping(data)) return data;
  throw new InvalidFile("Its top level is not a mapping.", { file });
}

function offsetOf(node: unknown, [name, ...rest]: readonly string[]): number | undefined {
  const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.source === name) : undefined;
  if (!pair || !isScalar(pair.key)) return undefined;
  return offsetOf(pair.value, rest) ?? pair.key.range?.[0];
}
