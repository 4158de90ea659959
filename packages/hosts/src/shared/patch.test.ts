import fc from "fast-check";
import { expect, test } from "vitest";
import { filesInPatch } from "./patch.js";

const framed = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n");
const after = (before, ...lines) =>
  filesInPatch(framed("*** Update File: a", ...lines))[0].contentAfter(() => before);

test("a patch names every file that it adds, moves or deletes", () => {
  const patch = framed(
    "  *** Add File: a b.md  ",
    "+x",
    "*** Update File: c",
    "*** Move to: d",
    "@@",
    "*** Delete File: e",
  );
  expect(filesInPatch(patch.replaceAll("\n", "\r\n"))).toMatchObject([
    { file: "a b.md", kind: "write" },
    { file: "c", kind: "delete", moved: true },
    { file: "d", kind: "write", source: "c" },
    { file: "e", kind: "delete" },
  ]);
});

test.for([
  ["a\nx\nb\nx\n", ["@@ b", "-x", "+y"], "a\nx\nb\ny\n"],
  ["x\nx\n", ["@@", "-x", "+y", "*** End of File"], "x\ny\n"],
  ["a\r\nb\r\n", [" a", "+n"], "a\r\nn\r\nb\r\n"],
  ["a\n", ["@@", "+z"], "a\nz\n"],
  ["a\n", ["@@", "-b"], undefined],
])("%j with %j becomes %j", ([before, hunk, result]) => expect(after(before, ...hunk)).toBe(result));

test("a hunk that replaces any run of lines gives the text with that run replaced", () => {
  const words = fc.uniqueArray(fc.stringMatching(/^[a-z]{1,6}$/), { minLength: 1 });
  const text = (lines) => lines.map((line) => `${line}\n`).join("");
  fc.assert(
    fc.property(words, words, fc.nat(), fc.nat(), (lines, fresh, at, length) => {
      const old = lines.slice(at % lines.length).slice(0, 1 + (length % 3));
      const hunk = [...old.map((line) => `-${line}`), ...fresh.map((line) => `+${line}`)];
      expect(after(text(lines), "@@", ...hunk)).toBe(
        text(lines.toSpliced(at % lines.length, old.length, ...fresh)),
      );
    }),
  );
});
