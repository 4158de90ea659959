import type { Reporter, TestCase } from "../types.js";

/** The lines of unittest and Django with `-v 2`, which have no other report. */
export const unittestLines: Reporter = {
  read({ stderr }) {
    if (!/^Ran \d+ tests? in /m.test(stderr)) return undefined;
    const sections = stderr.matchAll(
      /^(?:FAIL|ERROR): (\w+) \(([\w.]+)\)[\s\S]*?^(\w[\w.]*(?:Error|Exception)\b.*|={70}|Ran )/gm,
    );
    const failed = [...sections].map(
      ([, name = "", place = "", message]): TestCase => ({ place, name, status: "failed", message }),
    );
    const others = stderr.matchAll(/^(\w+) \(([\w.]+)\)(?:\r?\n.*)?? \.\.\. (ok|skipped|expected failure)/gm);
    return [
      ...failed,
      ...[...others].map(
        ([, name = "", place = "", word]): TestCase => ({
          place,
          name,
          status: word === "ok" ? "passed" : "skipped",
        }),
      ),
    ];
  },
};
