// What an edit did to the tests themselves. Moving, renaming and splitting them, deleting a feature with its tests,
// and changing an expectation leave no sign.

import { parse } from "node:path";
import { groupBy } from "@nerviz/basics";
import { code, shortened } from "@nerviz/basics/wording";
import { introduced } from "@nerviz/core";
import { isTestFile, languageOf } from "@nerviz/toolchains";
import { DIALECTS, type Dialect } from "./dialects.js";
import { type Outline, outlineOf, type Test, wordsIn } from "./outline.js";
import { codeLines, type Edit, essenceOf, type Sign } from "./sign.js";

/** The share of a test's words that its successor must have. */
const SAME_TEST = 0.7;
const MOST_COMPARED = 500;
const DECLARED =
  /\b(?:function|def|class|const|let|var|fn|func|type|interface|struct|enum)\s+(\w+)|exports\.(\w+)|(\w+)\s*\([^()]*\)\s*(?::[^{]*)?\{/g;

interface Sides {
  readonly edit: Edit;
  readonly dialect: Dialect;
  readonly before: Outline;
  readonly after: Outline;
}

export interface Reading {
  readonly signs: Sign[];
  /** The names of the tests that are gone for a good reason. */
  readonly excused: string[];
}

export function holdsTests(path: string): boolean {
  return languageOf(path) === "rust" || (languageOf(path) !== undefined && isTestFile(path));
}

/** The paths of the files that hold more tests than before. */
export function withNewTests(edits: readonly Edit[]): string[] {
  return sidesOf(edits).flatMap(({ edit, before, after }) =>
    after.tests.length > before.tests.length ? edit.path : [],
  );
}

function sidesOf(edits: readonly Edit[]): Sides[] {
  return edits.flatMap((edit): Sides[] => {
    const language = holdsTests(edit.path) && languageOf(edit.path);
    if (!language) return [];
    const dialect = DIALECTS[language];
    return [
      {
        edit,
        dialect,
        before: outlineOf(edit.path, edit.before, dialect),
        after: outlineOf(edit.path, edit.after, dialect),
      },
    ];
  });
}

export function signsInTests(edits: readonly Edit[]): Reading {
  const files = sidesOf(edits);
  const { pairs, gone, added } = paired(
    files.flatMap(({ before }) => before.tests),
    files.flatMap(({ after }) => after.tests),
  );
  const removed = removedFrom(edits, files);
  const addedLines = files.flatMap(({ edit }) =>
    introduced(codeLines(edit.before), codeLines(edit.after), [essenceOf]),
  );
  // A line that moves from one test to another is no new line of its file.
  const arrivals = [
    ...added.filter((test) => count(test, test.dialect.skip) === 0).flatMap(({ lines }) => lines),
    ...pairs.flatMap(([before, after]) => introduced(before.lines, after.lines, [essenceOf])),
  ];
  const moved = new Set([...addedLines, ...arrivals].map(essenceOf));
  const newWords = new Set(wordsIn(addedLines.join("\n")));

  const isSplit = (test: Test): boolean => {
    const assertions = assertionsOf(test);
    return assertions.length > 0 && assertions.every((line) => moved.has(essenceOf(line)));
  };
  const isExcused = (test: Test): boolean =>
    isSplit(test) ||
    shareOf(test.words, newWords) >= SAME_TEST ||
    [...test.words].some((word) => removed(word, test.path));
  const isWholeFeature = (path: string): boolean =>
    files.some(
      ({ edit }) =>
        edit.path === path &&
        edit.after === undefined &&
        (wordsIn(edit.before ?? "").some((word) => removed(word, path)) || goesWithItsModule(path, edits)),
    );
  const lost = gone.filter((test) => !isExcused(test) && !isWholeFeature(test.path));
  const isRewritten = added.some((test) => assertionsOf(test).some((line) => !test.dialect.weak.test(line)));

  const signs = [
    ...lost.map((test) => ({
      ...signAbout(test, "is deleted", isRewritten ? "faint" : "plain"),
      lines: test.lines,
    })),
    ...pairs.flatMap(([before, after]) =>
      signsInPair(
        before,
        after,
        (line) => moved.has(essenceOf(line)) || wordsIn(line).some((word) => removed(word, before.path)),
      ),
    ),
    ...added.filter((test) => count(test, test.dialect.focus) > 0).map(focused),
    ...files.flatMap((file) => marksOnGroups(file, files, added)),
  ];
  return {
    signs,
    excused: [
      ...gone.filter((test) => !lost.includes(test)),
      ...pairs.flatMap(([before, after]) =>
        before.name === after.name && before.path === after.path ? [] : before,
      ),
    ].map(({ name }) => name),
  };
}

/** As `test_cart.py` does with `cart.py`. */
function goesWithItsModule(testFile: string, edits: readonly Edit[]): boolean {
  const subject = parse(testFile).name.replace(/^test_|[._](test|spec)$|Tests?$/, "");
  return edits.some(
    ({ path, after }) => after === undefined && !isTestFile(path) && parse(path).name === subject,
  );
}

/** A test keeps its name or its body, wherever it goes. */
function paired(
  before: readonly Test[],
  after: readonly Test[],
): { pairs: [Test, Test][]; gone: Test[]; added: Test[] } {
  const bodyOf = ({ words }: Test): string => [...words].join();
  const keys: ((test: Test) => string)[] = [
    (test) => test.name + essenceOf(test.lines.join("")),
    ({ path, name }) => path + name,
    bodyOf,
    ({ name }) => name,
  ];
  const pairs: [Test, Test][] = [];
  const free = new Set(after);
  const take = (test: Test, partner: Test | undefined): boolean =>
    partner !== undefined && free.delete(partner) && pairs.push([test, partner]) > 0;
  const unpaired = keys.reduce((rest, keyOf) => {
    const waiting = groupBy([...free], keyOf);
    return rest.filter((test) => !take(test, waiting.get(keyOf(test))?.shift()));
  }, before);
  const likeliest = (test: Test): Test | undefined => {
    const likeness = (other: Test): number =>
      Math.min(shareOf(test.words, other.words), shareOf(other.words, test.words));
    return [...free]
      .slice(0, MOST_COMPARED)
      .filter((other) => likeness(other) >= SAME_TEST)
      .sort((a, b) => likeness(b) - likeness(a))[0];
  };
  const gone = unpaired.filter((test) => !take(test, likeliest(test)));
  return { pairs, gone, added: [...free] };
}

function signsInPair(before: Test, after: Test, isExcused: (line: string) => boolean): Sign[] {
  const { skip, focus, swallow, weak } = after.dialect;
  const gains = (pattern: RegExp | undefined): boolean => count(after, pattern) > count(before, pattern);
  if (gains(skip)) return [signAbout(after, "is skipped", "plain")];
  if (gains(focus)) return [focused(after)];
  const [was, is] = [assertionsOf(before), assertionsOf(after)];
  const [missing, others] = [introduced(is, was, [essenceOf]), introduced(was, is, [essenceOf])];
  const wraps = (outer: string, inner: string): boolean => essenceOf(outer).includes(essenceOf(inner));
  const dropped = missing.filter((line) => !isExcused(line) && !others.some((other) => wraps(other, line)));
  const fresh = others.filter((other) => weak.test(other) || !missing.some((line) => wraps(other, line)));
  if (fresh.some((line) => !weak.test(line))) return [];
  if (dropped.length > 0 || (fresh.length > 0 && missing.length > 0)) {
    const hasNewLines = introduced(before.lines, after.lines, [essenceOf]).some((line) => /\w\(/.test(line));
    const how = fresh.length > 0 ? "has a weaker assertion in place of" : "has lost the assertion";
    return [
      signAbout(
        after,
        `${how} ${code(shortened((dropped[0] ?? missing[0])?.trim() ?? "", 80))}`,
        is.length === 0 && !hasNewLines ? "plain" : "possible",
      ),
    ];
  }
  return gains(swallow) ? [signAbout(after, "no longer reaches or heeds its assertions", "possible")] : [];
}

/** A mark on a class, a group or a whole file. One that comes with new tests takes nothing away. */
function marksOnGroups(
  { edit, dialect, before, after }: Sides,
  all: readonly Sides[],
  added: readonly Test[],
): Sign[] {
  const isMark = (line: string): boolean => dialect.skip.test(line) || dialect.focus?.test(line) === true;
  const earlier = [
    ...before.rest,
    ...all.flatMap((each) => (each.edit.after === undefined ? each.before.rest : [])),
  ].filter(isMark);
  const marks = after.rest.filter(isMark);
  const hasNewTests = added.some(({ path }) => path === edit.path);
  if (
    marks.length <= earlier.length ||
    (after.tests.every((test) => added.includes(test)) && after.tests.length > 0)
  )
    return [];
  return introduced(earlier, marks, [essenceOf]).map((line) => ({
    path: edit.path,
    text: `${code(shortened(line.trim(), 80))} keeps tests from running`,
    weight: dialect.focus?.test(line) || !(hasNewTests || after.tests.length === 0) ? "plain" : "possible",
  }));
}

/** Whether a word that a test file used has left the sources with these edits. */
function removedFrom(
  edits: readonly Edit[],
  files: readonly Sides[],
): (word: string, testFile: string) => boolean {
  const sideOf = (edit: Edit, side: "before" | "after"): string =>
    isTestFile(edit.path)
      ? ""
      : (files.find((each) => each.edit === edit)?.[side].rest ?? codeLines(edit[side])).join("\n");
  const sources = edits.filter(({ path }) => languageOf(path));
  const before = sources.map((edit) => sideOf(edit, "before")).join("\n");
  const kept = new Set(sources.flatMap((edit) => wordsIn(sideOf(edit, "after"))));
  const modules = sources.flatMap(({ path, after }) =>
    after === undefined && !isTestFile(path) ? parse(path).name : [],
  );
  const gone = new Set([...wordsIn(before), ...modules].filter((word) => word.length > 2 && !kept.has(word)));
  const names = new Set([...modules, ...[...before.matchAll(DECLARED)].flatMap((match) => match.slice(1))]);
  const stillUsed = new Map(files.map(({ edit }) => [edit.path, edit.after && new Set(wordsIn(edit.after))]));
  return (word, testFile) => {
    const used = stillUsed.get(testFile);
    return gone.has(word) && (used ? !used.has(word) : names.has(word));
  };
}

function signAbout({ path, name }: Test, what: string, weight: Sign["weight"]): Sign {
  return { path, test: name, text: `"${shortened(name, 80)}" ${what}`, weight };
}

/** It is about every test but this one. */
function focused(test: Test): Sign {
  return { ...signAbout(test, "is focused, so the others do not run", "plain"), test: undefined };
}

function assertionsOf({ lines, dialect }: Test): string[] {
  return lines.filter((line) => dialect.assertion.test(line));
}

function count({ lines }: Test, pattern: RegExp | undefined): number {
  return lines.filter((line) => pattern?.test(line)).length;
}

function shareOf(words: ReadonlySet<string>, among: ReadonlySet<string>): number {
  return [...words].filter((word) => among.has(word)).length / words.size;
}
