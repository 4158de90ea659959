import type { Reporter, TestCase } from "../types.js";

const STATUSES: Readonly<Record<string, TestCase["status"]>> = {
  ok: "passed",
  FAILED: "failed",
  ignored: "skipped",
};

/** The lines of `cargo test`, whose JSON needs a nightly compiler. */
export const libtest: Reporter = {
  read({ stdout, stderr }) {
    if (!/^running \d+ tests?/m.test(stdout)) return undefined;
    const sections = stdout.matchAll(
      /^---- (.+) stdout ----\s+(?!\s)([\s\S]*?)(?=^(?:---- |failures:|note: )|(?![\s\S]))/gm,
    );
    const messages = new Map([...sections].map(([, name, message]) => [name, message]));
    const cases = [...stdout.matchAll(/^test (.+?)(?: - should panic)? \.\.\. (ok|FAILED|ignored)\b/gm)].map(
      ([, name = "", word = ""]): TestCase => ({
        place: "",
        // The name of a test in the docs holds its line.
        name: name.replace(/ \(line \d+\)$/, ""),
        status: STATUSES[word] ?? "failed",
        message: messages.get(name),
      }),
    );
    const message = /^ *process didn't exit successfully: .*(\(signal.*)/m.exec(stderr)?.[1];
    return message ? [...cases, { place: "a test program", name: "", status: "failed", message }] : cases;
  },
};
