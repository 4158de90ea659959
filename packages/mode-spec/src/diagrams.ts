// The names in Mermaid diagrams. A label on an arrow, or in a flowchart's box, is a sentence and no name.
import { uniqueBy } from "@nerviz/basics";
import { fencesOf, proseOf } from "@nerviz/markdown";

interface Page {
  readonly path: string;
  readonly text: string;
}

const NAME = String.raw`([\p{L}\d_]+)`;
const ALIAS = new RegExp(`^(?:create )?(?:participant|actor) ${NAME} as (.+)|^state "(.+)" as ${NAME}`, "u");
/** By the start of a diagram's first line, what captures its names. */
const NAMES: Readonly<Record<string, string>> = {
  sequenceDiagram: `^(?:create )?(?:participant|actor) ${NAME}|^${NAME} ?(?:<<)?--?(?:>>?|[x)])[+-]? ?${NAME} ?:`,
  stateDiagram: String.raw`^(?:${NAME}|\[\*\]) ?--> ?(?:${NAME}|\[\*\])`,
  erDiagram: String.raw`^${NAME} (?:\{|[|}][|o](?:--|\.\.)[|o][|{] ${NAME})`,
  classDiagram: String.raw`^class ${NAME}|^${NAME} (?:"[^"]*" )?[<*o|]*(?:--|\.\.)[>*o|]* (?:"[^"]*" )?${NAME}`,
};

/** A name counts as defined wherever the prose of any page has it, whatever its case and spacing. */
export function undefinedNames(
  pages: readonly Page[],
  requirement: string,
): { path: string; line: number; name: string }[] {
  const prose = pages.flatMap(({ text }) => proseOf(text).map((line) => line.text)).join("\n");
  const ids = new RegExp(`\\b(?:${requirement})\\b`, "g");
  const [words, known] = [squeezed(prose), new Set(prose.match(ids))];
  const found = pages.flatMap(({ path, text }) =>
    fencesOf(text)
      .filter(({ info }) => info === "mermaid")
      .flatMap(({ lines }) => {
        const texts = lines.map((line) => line.text.trim().replace(/\s+/g, " "));
        const namesOn = readerOf(texts);
        return texts.flatMap((each, index) => {
          // In a flowchart `F1[Fail]` is the handle of a box.
          const cited = each.replace(/^\w+|\b\w+(?=[[({])|(?<=[>|] ?)\w+$/g, "").match(ids) ?? [];
          const names = [
            ...namesOn(each).filter((name) => !words.includes(squeezed(name))),
            ...cited.filter((id) => !known.has(id)),
          ];
          return names.map((name) => ({ path, line: lines[index]?.number ?? 0, name }));
        });
      }),
  );
  return uniqueBy(found, ({ name }) => name);
}

function readerOf(diagram: readonly string[]): (line: string) => string[] {
  const kind = Object.keys(NAMES).find((each) => diagram.some((line) => line.startsWith(each)));
  const pattern = new RegExp(NAMES[kind ?? ""] ?? "$^", "u");
  const labels = new Map(
    diagram.map((line) => {
      const [, actor, label, stateLabel, state] = ALIAS.exec(line) ?? [];
      return [actor ?? state, label ?? stateLabel];
    }),
  );
  const forks = diagram.flatMap((line) => /^state (\S+) <</.exec(line)?.[1] ?? []);
  return (line) =>
    (pattern.exec(line)?.slice(1) ?? []).flatMap((name) =>
      name && !forks.includes(name) ? (labels.get(name) ?? name) : [],
    );
}

function squeezed(text: string): string {
  return text
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, "");
}
