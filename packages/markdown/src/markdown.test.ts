import fc from "fast-check";
import { expect, test } from "vitest";
import { fieldsIn } from "./fields.js";
import { checkboxesOf, frontmatterOf, hasTitle, linesOf, sectionsOf, withoutCodeSpans } from "./index.js";

const titles = (markdown) => sectionsOf(markdown).map(({ title }) => title);

test.each([
  ["a fence", "```sh\n# no\n```\n# A"],
  ["a tilde fence that holds backticks", "~~~\n```\n# no\n~~~\n# A"],
  ["a longer fence around a shorter", "````md\n```\n# no\n```\n# no\n````\n# A"],
  ["a fence with an info string, which closes nothing", "```\n```js\n# no\n```\n# A"],
  ["a fence that is indented as code", "```\n    ```\n# no\n```\n# A"],
  ["a fence in a list item", "1. ```sh\n   # no\n   ```\n# A"],
  ["a fence that ends with its quote", "> ```\n> # no\n\n# A"],
  ["a fence that is never closed", "# A\n```\n# no"],
  ["a span of three backticks", "```x``` is code\n# A"],
  ["a comment", "<!--\n# no\n-->\n<!-- one line -->\n# A"],
  ["the frontmatter", "---\n# no\nkey: value\n---\n# A"],
  ["a tag and indented code", "#no\n\n    # no\n\n# A ##"],
  ["a rule under a list or a paragraph", "- no\n---\n\nnor\nthis\n---\n\nA\n==="],
])("%s hides no heading and makes none", (_, markdown) => {
  expect(titles(markdown)).toEqual(["A"]);
});

test("a section runs to the next heading of its level, with its subsections", () => {
  const [top, first, sub] = sectionsOf("# Top\n\n## C#\n\nOne.\n\n### Sub\nTwo.\n\n## Next\nThree.\n");
  expect(first).toEqual({
    level: 2,
    title: "C#",
    line: 3,
    lastLine: 9,
    text: "## C#\n\nOne.\n\n### Sub\nTwo.",
    body: "One.\n\n### Sub\nTwo.",
  });
  expect(sub?.body).toBe("Two.");
  expect(top?.text).toContain("Three.");
});

test.each([
  ["why it is", true],
  ["## Why it is", true],
  ["### Why it is", false],
  ["Why", false],
])("the name %j means `## **Why**  it is:`: %s", (name, expected) => {
  expect(hasTitle({ level: 2, title: "**Why**  it is:" }, name)).toBe(expected);
});

test("frontmatter starts the file and is closed", () => {
  expect(frontmatterOf("---\r\na: 1\r\nb: 2\r\n--- \r\nBody")).toEqual({
    text: "a: 1\nb: 2",
    line: 2,
    bodyLine: 5,
  });
  expect(frontmatterOf("---\na: 1\n")).toBeUndefined();
  expect(frontmatterOf("Text\n---\na: 1\n---\n")).toBeUndefined();
});

test("checkboxes are list items outside fences", () => {
  expect(checkboxesOf("- [ ] a\n  1. [X] b\n```\n- [ ] no\n```\n- [x](link)\n[ ] no")).toEqual([
    { line: 1, checked: false, text: "a" },
    { line: 2, checked: true, text: "b" },
  ]);
});

test("code spans are blanked, and a lone backtick stays", () => {
  expect(withoutCodeSpans("a `b` ``c ` d`` ` e")).toBe("a               ` e");
});

test("line ends change nothing, and no line is lost", () => {
  const line = fc.constantFrom(
    "# A",
    "## B",
    "```",
    "~~~",
    "> ```",
    "---",
    "===",
    "<!--",
    "-->",
    "- [ ] c",
    "d",
    "",
  );
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 30 }), (lines) => {
      const windows = `${lines.join("\r\n")}`;
      expect(linesOf(windows).map(({ text }) => text)).toEqual(lines);
      expect(sectionsOf(windows)).toEqual(sectionsOf(lines.join("\n")));
      for (const section of sectionsOf(windows))
        expect(linesOf(windows)[section.line - 1]?.kind).toBe("prose");
    }),
  );
});

test("a checkbox may have no-break spaces", () => {
  const boxes = checkboxesOf("- [ ] a\n- [x] b".replaceAll(" ", "\u00a0"));
  expect(boxes.map(({ checked, text }) => [checked, text])).toEqual([
    [false, "a"],
    [true, "b"],
  ]);
});

test.each(["\n", "\r\n", "\r"])("a value is read from lines that end in %j", (end) => {
  expect(fieldsIn(["---", "a: b", "status: approved", "---", "status: no"].join(end)).status).toBe(
    "approved",
  );
});
