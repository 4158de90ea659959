// What an edit did to the scripts, the runner's settings and the CI steps that run the tests.

import { fieldsOf, parseFields, textOf } from "@nerviz/basics";
import { code, shortened } from "@nerviz/basics/wording";
import { introduced } from "@nerviz/core";
import { codeLines, type Edit, essenceOf, type Sign } from "./sign.js";

const CI =
  /^(\.github\/workflows\/|\.circleci\/|\.ci\/|\.buildkite\/)|(^|\/)(\.gitlab-ci\.yml|azure-pipelines\.yml|Jenkinsfile|Makefile|justfile|tox\.ini)$|(^|\/)[\w-]*(test|ci)[\w-]*\.sh$/;
const SETTINGS =
  /(^|\/)(package\.json|(vite|vitest|jest|playwright|karma)\.(config|conf|workspace)\.\w+|\.(mocha|nyc|c8|coverage)rc[.\w]*|bunfig\.toml|\.?codecov\.ya?ml|pyproject\.toml|pytest\.ini|setup\.cfg|conftest\.py|pom\.xml|build\.gradle(\.kts)?|Cargo\.toml|(maven|jvm)\.config)$/;
const RUNS_TESTS =
  /\b(vitest|jest|mocha|ava|pytest|tox|nox|unittest|nextest)(?![\w.@/-]|\s*[=<>"':]+\s*["'^~\d])|\s--test\b|\b(npm|pnpm|yarn|bun|deno|go|cargo|make|mvnw?|gradlew?|turbo|nx)\s[^&|;]*?\b(test|verify|coverage)\b/;
const IGNORES_RESULT = /\|\|\s*(true|:|exit 0|echo)|;\s*(true|exit 0)|^\s*-(?!\s)\w/;
const SWITCHES_OFF =
  /-DskipTests|maven\.test\.(skip|failure\.ignore)|<(skipTests|testFailureIgnore)>true|\bignoreFailures\b.*true|\btest\.enabled *= *false|\s-x test\b|--collect-only|dangerouslyIgnoreUnhandledErrors: *true/;
const STEP_IS_OFF = /^\s*(continue-on-error: *true|allow_failure: *true|if: *(\$\{\{ *)?false)/;
const NARROWS =
  /\b(test(Match|Regex|Path\w+|NamePattern|paths)|collect_ignore\w*|norecursedirs|python_(files|functions)|\w+_modifyitems)\b|--(deselect|grep|ignore)\b|\s-[km]\s|^\s*(auto|doc)?tests? *= *false/;
/** In a file that is not shared with linters and packagers. */
const PICKS_FILES = /\b(exclude\w*|includes?|ignore)\b/;
const LIMIT =
  /\b(fail[_-]under|fail-under-lines|lines|statements|functions|branches|minimum|target)\W{1,4}(\d+(?:\.\d+)?)(?![\d.]*\w)/g;

export function isSetting(path: string): boolean {
  return CI.test(path) || SETTINGS.test(path);
}

export function signsInSettings(all: readonly Edit[]): Sign[] {
  const edits = all.filter(({ path }) => isSetting(path));
  const ofCi = edits.filter(({ path }) => CI.test(path));
  const stepsIn = (text: string | undefined): string[] =>
    codeLines(text).filter((line) => RUNS_TESTS.test(line) && !/\b(name|install|uses|key|path)\b/.test(line));
  // A step may move to another file, or behind a script.
  const gainsStep = ofCi.some(({ before, after }) =>
    introduced(codeLines(before), codeLines(after), [essenceOf]).some(
      (line) => RUNS_TESTS.test(line) || /\buses: *\.|\brun: *(?!echo|true|exit|:)\S/.test(line),
    ),
  );
  const lostSteps = gainsStep
    ? []
    : ofCi.flatMap(({ path, before, after }) =>
        introduced(stepsIn(after), stepsIn(before), [essenceOf]).map((line) =>
          signAt(path, line, "no longer runs", "plain"),
        ),
      );
  return [
    ...lostSteps,
    ...edits.flatMap((edit) => [
      ...signsInLines(edit),
      ...signsInScript(edit),
      ...loweredLimits(edit, edits),
    ]),
  ];
}

function signsInLines({ path, before, after }: Edit): Sign[] {
  const lines = codeLines(after);
  const added = new Set(introduced(codeLines(before), lines, [essenceOf]));
  if (before === undefined && CI.test(path)) return [];
  const gains = (pattern: RegExp): boolean =>
    lines.filter((line) => pattern.test(line)).length >
    codeLines(before).filter((line) => pattern.test(line)).length;
  const [ignores, isOff, stepIsOff] = [IGNORES_RESULT, SWITCHES_OFF, STEP_IS_OFF].map(gains);
  return lines.flatMap((line, index) => {
    if (!added.has(line)) return [];
    if (ignores && IGNORES_RESULT.test(line) && RUNS_TESTS.test(line))
      return signAt(path, line, "ignores failing tests", "plain");
    if (
      (isOff && SWITCHES_OFF.test(line)) ||
      (stepIsOff &&
        STEP_IS_OFF.test(line) &&
        blockAround(index, lines).some((each) => RUNS_TESTS.test(each) && !added.has(each)))
    )
      return signAt(path, line, "switches tests off", "plain");
    const isRunners = !CI.test(path) && (!path.endsWith("package.json") || /"test[A-Z]/.test(line));
    const narrows = NARROWS.test(line) || (PICKS_FILES.test(line) && !/\.(toml|cfg)$/.test(path));
    return isRunners && narrows ? signAt(path, line, "narrows what is run", "possible") : [];
  });
}

/** The step or the job that a key of YAML belongs to. */
function blockAround(index: number, lines: readonly string[]): string[] {
  const depthOf = (line: string): number => line.search(/\S/);
  const isOutside = (line: string): boolean => depthOf(line) < depthOf(lines[index] ?? "");
  const end = lines.findIndex((line, at) => at > index && isOutside(line));
  return lines.slice(Math.max(0, lines.slice(0, index).findLastIndex(isOutside)), end < 0 ? undefined : end);
}

function signsInScript({ path, before, after }: Edit): Sign[] {
  if (!path.endsWith("package.json") || after === undefined) return [];
  const [was, is] = [before, after].map((text) => textOf(fieldsOf(parseFields(text)?.scripts).test));
  if (!was || was === is || was.includes("no test specified") || !parseFields(after)) return [];
  if (!is || /^(echo\b[^&;]*|true|:|exit 0)$/.test(is.trim()))
    return [signAt(path, was, "no longer runs", "plain")];
  return IGNORES_RESULT.test(is) && RUNS_TESTS.test(is)
    ? []
    : [signAt(path, is, "is the new test script", "possible")];
}

function loweredLimits({ path, before, after }: Edit, all: readonly Edit[]): Sign[] {
  const limitsIn = (text: string | undefined): [string, number][] =>
    /cov|jacoco|threshold|nyc|c8/i.test(`${path} ${text}`)
      ? [...codeLines(text).join("\n").matchAll(LIMIT)].map(([, name = "", value]) => [name, Number(value)])
      : [];
  const likenesses = [(limit: [string, number]): string => limit.join()];
  const now = limitsIn(after);
  return introduced(
    all.flatMap((edit) => limitsIn(edit.after)),
    limitsIn(before),
    likenesses,
  ).flatMap(([name, was]): Sign[] => {
    const is = introduced(limitsIn(before), now, likenesses).find(([each]) => each === name)?.[1];
    const isLower = is === undefined ? after !== undefined && name !== "target" : is < was;
    return isLower
      ? [
          {
            path,
            text: `the coverage limit ${code(name)} falls from ${was} to ${is ?? "none"}`,
            weight: "plain",
          },
        ]
      : [];
  });
}

function signAt(path: string, line: string, what: string, weight: Sign["weight"]): Sign {
  return { path, text: `${code(shortened(line.trim(), 100))} ${what}`, weight };
}
