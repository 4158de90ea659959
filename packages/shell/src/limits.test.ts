import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { skipBecause } from "../../../e2e/rig/needs.js";
import { analyze, analyzeNow } from "./analyze.js";
import { fixture } from "./fixture.js";

const { root, look } = fixture();

describe("too much is a problem that names its limit", () => {
  const doubling = Array.from({ length: 40 }, (_, n) => `f${n}() { f${n + 1}; f${n + 1}; }`).join("\n");
  test.each([
    ["parentheses", `${"( ".repeat(20_000)}a${" )".repeat(20_000)}`, "100 levels"],
    ["substitutions", `${"$(".repeat(20_000)}a${")".repeat(20_000)}`, "100 levels"],
    ["wrappers", `${"env ".repeat(500)}a`, "100 levels"],
    ["eval", `x='eval "$x"'; eval "$x"`, "100 levels"],
    ["length", "a".repeat(4_000_001), "4000000 characters"],
    ["a growing value", `x=a; ${"x=$x$x; ".repeat(60)}`, "4000000 characters"],
    ["calls", `${doubling}\nf0`, "100000 steps"],
    ["a range", "touch {1..99999999}", "10000"],
    ["braces", `touch ${"{a,b}".repeat(40)}`, "10000"],
    ["a loop", "for i in {1..5000}; do touch $i; done", "2000"],
  ])("%s", (_, command, limit) => expect(look(command).problem).toContain(limit));
});

test("a line that keeps the parser busy is given up", async () => {
  const command = `cat <<E\n${"$(".repeat(1_900_000)}\nE`;
  const { problem } = await analyze(command, { dialect: "bash", cwd: root, home: root, env: {} });
  expect(problem).toContain("5 seconds");
});

test("long commands are analysed like short ones", () => {
  const chain = look(Array.from({ length: 3000 }, (_, n) => `mkdir d${n}`).join(" && "));
  expect([chain.problem, chain.writes.length]).toEqual([undefined, 3000]);
  const text = "a line of $(text) > here\n".repeat(42_000);
  expect(look(`cat > f <<'E'\n${text}E`)).toEqual(
    expect.objectContaining({
      writes: [{ path: `${root}/f`, kind: "write", step: 0, destroys: true, text }],
    }),
  );
  expect(look(`python3 - <<'E'\nopen('f', 'w').write('''${text}''')\nE`)).toMatchObject({
    writes: [{ path: `${root}/f` }],
  });
});

test("what comes before a syntax error is still listed", () => {
  expect(look("rm a\necho 'b")).toMatchObject({
    writes: [{ kind: "delete" }],
    problem: expect.stringContaining("line 2"),
  });
});

const FRAGMENTS = [
  ..."; && || | & ( ) { } $( ` ' \" < > >> <<< \\ # * [ ] ~ = , . $x ${x ${x%a} $@ $(( )) x=a -- -c -e -i -r -f -C {} a/b".split(
    " ",
  ),
  ..."if then fi for in do done while case esac f() f cd rm cp mv sed awk find xargs git tar patch eval sh env read python node pwsh".split(
    " ",
  ),
  "\n",
  "<<E\n",
  "\nE\n",
];
const soup = fc
  .array(
    fc.tuple(
      fc.oneof(
        { arbitrary: fc.constantFrom(...FRAGMENTS), weight: 9 },
        fc.string({ unit: "binary", maxLength: 3 }),
      ),
      fc.constantFrom(" ", " ", ""),
    ),
    { maxLength: 25, size: "max" },
  )
  .map((parts) => parts.flat().join(""));

test("any text gives an analysis with absolute paths, and no internal failure", () => {
  fc.assert(
    fc.property(soup, fc.constantFrom("bash", "powershell"), (command, dialect) => {
      const {
        problem = "",
        writes,
        reads,
      } = analyzeNow(command, { dialect, cwd: root, home: root, env: {} });
      expect(problem).not.toContain("analysis failed");
      for (const { path } of [...writes, ...reads]) expect(path).toMatch(/^(\/|[a-z]:\/)[^\uFDD0-\uFDEF]*$/i);
    }),
    { numRuns: 3000 },
  );
});

test("a syntax error is a problem exactly when bash says so", (context) => {
  if (spawnSync("bash", ["--version"]).error) skipBecause(context, "bash is not installed");
  const lines = [
    "a &&",
    "a | | b",
    "if a; then b",
    "a; fi",
    "echo $(if)",
    "echo a(b)",
    "{ a }",
    "a >",
    'a "b',
    "echo `if`",
    "cat <<E\nb",
    "sh -c 'if'",
    "case a in (a) ;; esac",
    "a &\\\n& b",
  ];
  for (const line of lines) {
    // With -n, bash reads the line and runs none of it.
    const rejected = spawnSync("bash", ["-n", "-c", line]).status !== 0;
    expect(look(line).problem !== undefined, line).toBe(rejected);
  }
});
