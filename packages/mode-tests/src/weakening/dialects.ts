import type { Language } from "@nerviz/toolchains";

/** How one language writes its tests. Each pattern is for one line. */
export interface Dialect {
  /** The first line of a test. Its first group, where it has one, is the name. */
  readonly header: RegExp;
  /** What one of the lines above a header must say. */
  readonly annotation?: RegExp;
  readonly skip: RegExp;
  readonly focus?: RegExp;
  readonly assertion: RegExp;
  /** An assertion that next to nothing can fail. */
  readonly weak: RegExp;
  /** Keeps an assertion from running, or its failure from counting. */
  readonly swallow: RegExp;
}

/** node:test takes its marks as options too: on the test's first line, or on lines of their own. Data may have such keys as well. */
function markOrOption({ source }: RegExp, keys: string): RegExp {
  const inHeader = String.raw`\b(it|test|describe|suite)\([^{}]{0,200}, *\{[^{}]*\b(${keys}): *(true|["'])`;
  const alone = String.raw`^\s*(\{ *(\w+: *\w+, *)*)?((${keys}): *true|(?!todo)(${keys}): *["'].*["'])(, *\w+: *\w+)*( *\})?,?\s*$`;
  return new RegExp(`${source}|${inHeader}|${alone}`);
}

export const DIALECTS: Readonly<Record<Language, Dialect>> = {
  javascript: {
    header:
      /(?:^\s*(?:await )?|["']\)\.|\b(?:t|Deno)\.)[xf]?(?:it|test)(?!\.(?:describe|step|use|extend|before|after))(?:\.\w+)*(?:\([^"'`()]*\))?[(`]\s*(?:["'`](.*?)(?<!\\)["'`]\s*[,)])?/,
    skip: markOrOption(
      /\b(it|test|describe|suite|context|t|this|ctx)(\.\w+)*\.(skip|skipIf|runIf|todo|fixme|fails|failing)\b|^\s*x(it|test|describe)\b/,
      "skip|todo",
    ),
    focus: markOrOption(/\b(it|test|describe|suite|context)(\.\w+)*\.only\b|^\s*f(it|describe)[(.]/, "only"),
    assertion:
      /\b(expect|assert)\w*\b['"]?\)?[.(<]|\.should\b|\bt\.(is|not|true|false|ok|throws|deepEqual|equal)\w*\(/,
    weak: /\b(expect|assert(\.ok)?)\((true|1)\)|\.toBe(Defined|Truthy)\(\)|expect\.anything\(\)\)/,
    swallow: /\bcatch\b|^\s*return;?$|\bif \((false|0)\)|\bif \(.*\) return;?$|process\.exit\(0?\)/,
  },
  python: {
    header: /^\s*(?:async )?def (test\w*)/,
    skip: /\b(mark\.(skip|skipif|xfail)|pytest\.(skip|xfail)|unittest\.(skip\w*|expectedFailure)|skipTest|SkipTest)\b|^\s*@(skip\w*|expectedFailure)\b|__test__ = False/,
    assertion: /^\s*assert\b|\bassert\w+\(|\bpytest\.(raises|warns|fail)\b/,
    weak: /\bassert (True|1)\b|\bor True\b|assertTrue\(True\)|is not None$/,
    swallow: /^\s*(except\b|return$|if (False|0):)|\bsuppress\(/,
  },
  go: {
    header: /^func ((?:Test|Example|Fuzz)\w*)\(/,
    skip: /\.Skip(f|Now)?\(|^\/\/go:build (ignore|never|false)/,
    assertion: /\b(t|tb)\.(Error|Fatal|Fail)|\b(assert|require)\w*[.(]|\bExpect\(/,
    weak: /\.True\(t, true\)/,
    swallow: /\brecover\(\)|^\treturn$|\bif false\b|&& false\b/,
  },
  rust: {
    header: /\bfn (\w+)/,
    annotation: /#\[(\w+::)?(test|rstest|test_case)\b/,
    skip: /#\[(ignore|should_panic|cfg\(any\(\)\))/,
    assertion: /\bassert\w*!|\bpanic!/,
    weak: /\bassert!\(true\)/,
    swallow: /\bcatch_unwind\b|^\s*return;|\bif false\b/,
  },
  java: {
    header: /\b(?:void|fun|def) +[`"]?(\w[\w ]*)[`"]?\(/,
    annotation: /@(\w+\.)*(Parameterized|Repeated)?Test\b/,
    skip: /@(\w+\.)*(Disabled\w*|Ignore)\b|\bassume\w+\(|\benabled *= *false/,
    assertion: /\b(assert\w*|verify|fail) *[({<]|\bshould(Be|Throw)\b/,
    weak: /\bassertTrue\(true\)|\bassertNotNull\(/,
    swallow: /\bcatch *\(|^\s*return;|\bif \(false\)|\bif \(true\) return/,
  },
};
