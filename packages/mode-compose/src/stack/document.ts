// One Compose file as plain data.
import { attempt, type Fields, fieldsOf, isFields, messageOf, readText, upTo } from "@nerviz/basics";
import {
  Composer,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  LineCounter,
  type Node,
  Parser,
  visit,
  type YAMLError,
} from "yaml";
import type { Place } from "../problem.js";

const MAX_CHARACTERS = 2_000_000;
/** Far more than the parser's default, which a big stack with shared anchors exceeds. */
const MAX_ALIASES = 10_000;
const TAGS = ["!reset", "!override"] as const;
/** The parser's own search for a repeated key takes quadratic time. Compose takes no notice of `%YAML 1.1`. */
const OPTIONS = { merge: true, uniqueKeys: false, schema: "core", logLevel: "silent" } as const;
/** Errors of the standard that Compose's own parser may not have: mostly lines in brackets or quotes that lack indentation. */
const STRICTER_THAN_COMPOSE =
  /sufficiently indented|Missing closing .quote|not allowed within flow|Tabs are not allowed.*flow/;

/** A key of a mapping, with the tag that says how it is merged. */
export interface Entry {
  readonly key: string;
  readonly value: unknown;
  readonly tag?: (typeof TAGS)[number];
}

export interface ComposeDocument {
  /** By their top-level keys. */
  readonly sections: ReadonlyMap<string, Entry>;
  /** Of the deepest of these keys that is written in the file. */
  placeOf(...keys: string[]): Place;
}

/** Compose would refuse the files too. */
export class InvalidFile extends Error {
  constructor(
    message: string,
    readonly fix: string,
    readonly place: Place | undefined,
    /** Compose may take the file after all. */
    readonly isDoubtful = false,
  ) {
    super(message);
  }
}

interface Parsed {
  readonly documents: readonly Document.Parsed[];
  readonly error?: YAMLError;
  placeAt(offset?: number): Place;
}

/** Nothing if there is no such file. */
export function readDocuments(file: string): ComposeDocument[] | undefined {
  const text = readText(file);
  if (text === undefined) return undefined;
  if (text.length > MAX_CHARACTERS)
    throw new InvalidFile("The file is too big to be read.", "Split it with `include`.", { file });
  const lines = text.replace(/\r\n?/g, "\n");
  const { documents, placeAt, error } = parse(lines, file);
  if (error) {
    const place = placeAt(error.pos[0]);
    throw STRICTER_THAN_COMPOSE.test(error.message) && isBalanced(lines)
      ? new InvalidFile(
          "The file is not standard YAML, so it is unchecked.",
          "Indent each line inside brackets or quotes.",
          place,
          true,
        )
      : notYaml(error.message, "Correct the syntax at this line, or just before it.", place);
  }
  return documents.map((document) => ({
    sections: new Map(entriesOf(dataOf(document, file, placeAt)).map((entry) => [entry.key, entry])),
    placeOf: (...keys) => placeAt(offsetOf(document.contents, keys)),
  }));
}

/** Tagged entries come last, since they win over what a merge key brought. */
export function entriesOf(value: unknown): Entry[] {
  const entries = Object.entries(fieldsOf(value)).map(([key, value]): Entry => {
    const tag = TAGS.find((each) => key.startsWith(`${each} `));
    return { key: tag ? key.slice(tag.length + 1) : key, value, tag };
  });
  return [...entries.filter(({ tag }) => !tag), ...entries.filter(({ tag }) => tag)];
}

/** Many keys take one item in place of a list. */
export function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [value ?? []].flat();
}

function parse(text: string, file: string): Parsed {
  const lineCounter = new LineCounter();
  // Only the first error is shown, and the parser would build one for each stray sign.
  const tokens = upTo(new Parser(lineCounter.addNewLine).parse(text), ({ type }) => type === "error");
  const documents = attempt(() => [...new Composer(OPTIONS).compose(tokens, true, text.length)]);
  if (!documents) throw notYaml("it nests too deeply", "Flatten it.", { file });
  return {
    documents,
    // Compose takes a comment right after a quote or a bracket.
    error: documents
      .flatMap(({ errors }) => errors)
      .find(({ message }) => !message.startsWith("Comments must")),
    placeAt: (offset = 0) => ({ file, line: lineCounter.linePos(offset).line }),
  };
}

/** Whether every quote and bracket is closed. */
function isBalanced(text: string): boolean {
  const bare = text.replace(/"(?:[^"\\]|\\.)*"|(?<!\w)'[^']*'|(?<!\S)#.*/g, "");
  const count = (sign: RegExp): number => bare.match(sign)?.length ?? 0;
  return count(/[[{]/g) === count(/[\]}]/g) && count(/"|(?<!\w)'/g) === 0;
}

function notYaml(cause: string, fix: string, place: Place): InvalidFile {
  return new InvalidFile(`The file is not valid YAML (${cause}).`, fix, place);
}

function dataOf(document: Document, file: string, placeAt: (offset?: number) => Place): Fields {
  // An anchor may be set again, and an alias means the latest.
  const anchors = new Map<string, Node>();
  const remember = (node: Node): void => {
    if (node.anchor) anchors.set(node.anchor, node);
  };
  const tagOf = (node: unknown): Entry["tag"] => {
    const target = isAlias(node) ? anchors.get(node.source) : node;
    return TAGS.find((tag) => isNode(target) && tag === target.tag);
  };
  visit(document, {
    Alias(_, { source, range }, parents) {
      if (parents.some((parent) => parent === anchors.get(source)))
        throw new InvalidFile(
          `Anchor \`${source}\` holds itself.`,
          "Remove this alias.",
          placeAt(range?.[0]),
        );
    },
    Map(_, map) {
      remember(map);
      const seen = new Set<unknown>();
      for (const { source, range } of map.items.map((item) => item.key).filter(isScalar)) {
        if (seen.has(source))
          throw new InvalidFile(
            `\`${source}\` is given twice.`,
            source === "<<" ? "Write `<<: [*first, *second]`." : "Merge the two.",
            placeAt(range?.[0]),
          );
        seen.add(source);
      }
    },
    Seq(_, list) {
      remember(list);
      list.items = list.items.filter((item) => tagOf(item) !== "!reset");
    },
    Scalar(_, scalar) {
      remember(scalar);
      // Kafka's settings hold 64-bit numbers, which would be rounded.
      if (Number.isInteger(scalar.value) && !Number.isSafeInteger(scalar.value)) scalar.value = scalar.source;
    },
    // Plain data has no tags, so each moves into its key, where it also survives an alias.
    Pair(_, { key, value }) {
      const tag = tagOf(value);
      if (tag && isScalar(key) && key.source !== "<<") key.value = `${tag} ${key.value}`;
    },
  });
  let data: unknown;
  try {
    data = document.toJS({ maxAliasCount: MAX_ALIASES }) ?? {};
  } catch (error) {
    throw notYaml(messageOf(error).replace(/ \(.*\)/, ""), "Correct its anchors and aliases.", { file });
  }
  if (isFields(data)) return data;
  throw new InvalidFile("The file is not a mapping.", "Start it with `services:`.", { file });
}

function offsetOf(node: unknown, [name, ...rest]: readonly string[]): number | undefined {
  const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.source === name) : undefined;
  if (!pair || !isScalar(pair.key)) return undefined;
  return offsetOf(pair.value, rest) ?? pair.key.range?.[0];
}
