import { block, defineMode, type Mode, matchesGlobs, type Rule, type Written } from "@nerviz/core";

interface Limit extends Rule {
  readonly in: readonly string[];
  readonly lines: number;
}

interface Options {
  readonly limits: readonly Limit[];
}

declare module "@nerviz/core" {
  interface ModeOptions {
    "nerviz-mode-max-lines": Written<Options>;
  }
}

const mode: Mode<Options> = defineMode({
  name: "max-lines",
  description: "Lets no file grow past a number of lines.",
  options: (z, { globs, rule }) =>
    z.object({ limits: z.array(rule("limit", { in: globs, lines: z.int().positive() })).default([]) }),
  rules: ({ limits }) =>
    limits.map((limit) => ({ ...limit, isBrokenBy: (text) => linesIn(text) > limit.lines })),
  hooks: {
    beforeWrite({ path, absolutePath, content }, { options, read }) {
      const count = linesIn(content);
      return options.limits
        .filter(
          (limit) =>
            count > limit.lines && matchesGlobs(path, limit.in) && count > linesIn(read(absolutePath)),
        )
        .map(({ id, lines, reason = "Split it." }) =>
          block(`${path} would have ${count} lines, and may have ${lines}.\n${reason}`, { rule: id }),
        );
    },
  },
});

export default mode;

function linesIn(text = ""): number {
  return text.trimEnd().split("\n").length;
}
