import { expect, test } from "vitest";
import { codeIn } from "./comments.js";

const isSameCode = (file, before, after) => codeIn(before, file) === codeIn(after, file);

test.each([
  ["a.ts", "run(); // old", "/** New. */\r\nrun();\r\n"],
  [
    "a.py",
    "def f():\n    return 1\n",
    '"""Module."""\n# why\ndef f():\n    """Gives one.\n\n    Always."""\n    return 1  # one\n',
  ],
  ["a.sh", "echo $#", "# counts\necho $# # of them"],
  ["a.rs", "fn a<'b>() {}", "/// Does nothing.\nfn a<'b>() {}"],
])("%s: comments and docstrings are no code", (file, before, after) => {
  expect(isSameCode(file, before, after)).toBe(true);
});

test.each([
  ["a.ts", 'get("http://a")', 'get("http://b")'],
  ["a.ts", "x = /[//]a/", "x = /[//]b/"],
  ["a.py", 'text = """a"""', 'text = """b"""'],
  ["a.py", 'def f():\n    """>>> f()\n    1"""', 'def f():\n    """>>> f()\n    2"""'],
  ["a.py", "if a:\n    b()\nc()", "if a:\n    b()\n    c()"],
  ["a.go", "//go:embed a", "//go:embed b"],
  ["a.sh", "#!/bin/sh", "#!/bin/bash"],
])("%s: %s is code", (file, before, after) => {
  expect(isSameCode(file, before, after)).toBe(false);
});
