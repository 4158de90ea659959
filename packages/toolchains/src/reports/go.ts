import { groupBy, lookUp, parseFields, textOf } from "@nerviz/basics";
import type { Reporter, TestCase } from "../types.js";

const STATUSES: Readonly<Record<string, TestCase["status"]>> = {
  pass: "passed",
  fail: "failed",
  skip: "skipped",
};

/** The events of `go test -json`. See `go doc test2json`. */
export const goEvents: Reporter = {
  argsFor: () => ["-json"],
  forPeople: (stdout) =>
    stdout
      .split("\n")
      .map((line) => (line.startsWith("{") ? (textOf(parseFields(line)?.Output) ?? "") : `${line}\n`))
      .filter((line) => !/^\s*(=== |--- PASS)/.test(line))
      .join(""),
  read({ stdout, stderr }) {
    const events = stdout
      .split("\n")
      .flatMap((line) => (line.startsWith("{") ? [parseFields(line) ?? {}] : []));
    if (events.length === 0) return /matched no packages/.test(stderr) ? [] : undefined;
    const built = events.flatMap((event) => (event.Action === "build-output" ? event.Output : [])).join("");
    return [...groupBy(events, (event) => textOf(event.Package) ?? "")].flatMap(([place, own]) => {
      const all = [...groupBy(own, (event) => textOf(event.Test) ?? "")].flatMap(
        ([name, its]): TestCase[] => {
          const status = lookUp(STATUSES, String(its.at(-1)?.Action));
          const said = its
            .map((event) => textOf(event.Output) ?? "")
            .filter((line) => !/^\s*(===|---) /.test(line));
          return status
            ? [{ place, name, status, message: (name ? "" : built || stderr) + said.join("") }]
            : [];
        },
      );
      const tests = all.filter(({ name }) => name);
      const isExplained = tests.some(({ status }) => status === "failed");
      return isExplained ? tests : all.filter(({ name, status }) => name || status === "failed");
    });
  },
};
