import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { skipBecause } from "../../../e2e/rig/needs.js";
import { analyzeNow } from "./analyze.js";
import { fixture } from "./fixture.js";
import { matcher } from "./pattern.js";

// These commands really run. They stay in the scratch folder by construction: no word holds `..` or starts
// with `/`, `cd` only goes down, every variable is set before it is used, and HOME and TMPDIR are inside.
const scratch = join(fixture().root, "scratch");
const FILES = ["a.txt", "b.md", "c d.txt", ".hidden", "one/a.txt", "one/e.md", "one/two/a.txt", "two/b.md"];
const PRELUDE = `v=a.txt; w='c d.txt'; d=one; list=(b.md "new 1"); f=b.md\n`;
const RUNS = Number(process.env.RUNS ?? 240);

const pick = fc.constantFrom;
/** A template whose holes are filled by arbitraries. */
const shape = (texts, ...holes) => fc.tuple(...holes).map((values) => String.raw({ raw: texts }, ...values));

const file = pick(
  "a.txt",
  "b.md",
  "new",
  "'c d.txt'",
  "c\\ d.txt",
  "one/a.txt",
  "./two/new",
  "$v",
  '"$w"',
  '"$f"',
  "${v%.txt}.log",
  '"./$d/x"',
  '"$PWD/p"',
  "~/h",
  '"$(basename one/e.md)"',
  "$'q'r",
  '"${list[1]}"',
);
const folder = pick("one", "two", "one/two", "made", "./$d", "two/", "made/deep");
const many = fc.oneof(
  file,
  pick(
    "*.txt",
    "*/*.md",
    "one/*",
    "[ab].*",
    "{a,n}.txt",
    "one/{a.txt,x{1..2}}",
    "$w",
    '"${list[@]}"',
    "*.none",
  ),
);
const data = pick(
  "plain",
  "'a > b'",
  '"rm $v; x"',
  "\\>",
  "'$(rm a.txt)'",
  "$((4 > 3))",
  "{1..3}",
  '"it\'s"',
  "*.md",
  "''",
);
const heredoc = shape`${pick("<<E", "<<'E'", "<<-E")}\n${pick("rm a.txt > b.md", "\t$v \\$v", "it's $(echo here) \\\\", "a\\\nb")}\nE\n`;
const wrapper = pick("", "", "", "env X=1 ", "command ", "nice -n 1 ", "X=1 ");

const reader = fc.oneof(
  shape`echo ${data} ${data}`,
  shape`printf '%s-%s\\n' ${data} ${data} ${data}`,
  shape`${wrapper}${pick("cat", "ls", "head -n 1", "grep -c '>'", "sed -n 1p", "wc -l", "sort", "test -f")} ${many} ${pick("", "2>&1", ">&2", ">/dev/null")}`,
  shape`{ cat ${heredoc}}`,
  shape`find ${folder} -name '*.md' ${pick("", "-exec cat {} +", "| xargs cat")}`,
  shape`cd ${folder}`,
  shape`${pick("v", "f")}=${pick("b.md", "other", "one/e.md")}`,
  pick(
    "[[ a > b ]]",
    "true",
    "false",
    'mkdir -p "$HOME"',
    "{ false && rm a.txt; }",
    "unused() { rm a.txt; }",
  ),
);

const writer = fc.oneof(
  shape`{ ${reader}; } ${pick(">", ">>", "2>", "&>", ">|")} ${file}`,
  shape`echo ${pick("", "-n")} ${data} ${pick(">", ">>")} ${file}`,
  shape`{ cat > ${file} ${heredoc}}`,
  shape`echo ${data} | ${wrapper}tee ${pick("", "-a")} ${file}`,
  shape`${wrapper}${pick("rm", "rm -f", "rm -rf", "touch", "sed -i.bak s/t/T/", "chmod +x")} ${many}`,
  shape`${wrapper}${pick("cp", "cp -R", "mv", "mv -f")} ${fc.oneof(many, folder)} ${fc.oneof(file, folder)}`,
  shape`${pick("mkdir", "mkdir -p", "rmdir", "rm -r")} ${folder}`,
  shape`find ${folder} ${pick("-name '*.txt'", "-type f")} ${pick("-delete", "-exec rm {} +", "-print0 | xargs -0 rm -f", '| while read -r f; do echo x >> "$f"; done')}`,
  shape`${pick("sh -c", "eval")} ${pick("'echo x > inner'", "'cd one && rm a.txt'", '"touch $v"')}`,
);

function scripts(simple) {
  const { command } = fc.letrec((tie) => {
    const inner = tie("command");
    return {
      command: fc.oneof(
        { maxDepth: 3, depthSize: "medium" },
        { arbitrary: simple, weight: 6 },
        shape`${inner} ${pick("&&", "||", ";")} ${inner}`,
        shape`( ${inner} )`,
        shape`{ ${inner}; } | cat`,
        shape`: "$( ${inner} )"`,
        shape`if ${inner}; then ${inner}; else ${inner}; fi`,
        shape`for f in ${many}; do ${inner}; done`,
        shape`own_step() { local f=$1; ${simple}; }; own_step ${file}`,
      ),
    };
  });
  return fc.array(command, { minLength: 1, maxLength: 3 }).map((lines) => PRELUDE + lines.join("\n"));
}

/** Each path's content, or null for a folder. The mode is part of a file's state. */
function snapshot() {
  const paths = readdirSync(scratch, { recursive: true }).map((name) => join(scratch, name));
  return new Map(
    paths.map((path) => [
      path,
      statSync(path).isDirectory() ? null : `${statSync(path).mode}:${readFileSync(path)}`,
    ]),
  );
}

function compare(script) {
  rmSync(scratch, { recursive: true, force: true });
  for (const name of FILES) {
    mkdirSync(dirname(join(scratch, name)), { recursive: true });
    writeFileSync(join(scratch, name), `text of ${name}\n`);
  }
  const env = { PATH: process.env.PATH, HOME: scratch, TMPDIR: scratch, LC_ALL: "C" };
  const analysis = analyzeNow(script, { dialect: "bash", cwd: scratch, home: scratch, env });
  const before = snapshot();
  spawnSync("bash", ["-c", script], { cwd: scratch, env, stdio: "ignore", timeout: 10_000 });
  const after = snapshot();
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => before.get(path) !== after.get(path),
  );
  expect(analysis.problem).toBeUndefined();
  return { ...analysis, changed, after };
}

function covers({ path: spelled, kind, names }, changed, isFolder) {
  const path = resolve(spelled);
  if (changed === path || (isFolder && path.startsWith(`${changed}/`))) return true;
  if (!changed.startsWith(`${path}/`)) return false;
  return (
    kind === "delete" ||
    (kind === "tree" && (!names || names.some((name) => matcher(name)(basename(changed)))))
  );
}

function needBash(context) {
  if (process.platform === "win32" || spawnSync("bash", ["--version"]).error)
    skipBecause(context, "there is no POSIX bash");
}

test("every file that bash changes was predicted, or something was reported as unknown", (context) => {
  needBash(context);
  let judged = 0;
  fc.assert(
    fc.property(scripts(fc.oneof({ arbitrary: writer, weight: 3 }, reader)), (script) => {
      const { changed, writes, unknown, after } = compare(script);
      if (unknown.length > 0 || changed.length === 0) return;
      judged++;
      expect(
        changed.filter((path) => !writes.some((write) => covers(write, path, after.get(path) === null))),
      ).toEqual([]);
    }),
    { numRuns: RUNS },
  );
  // Calling everything unknown must not pass.
  expect(judged).toBeGreaterThan(RUNS / 2);
});

test("commands that only read have no writes and nothing unknown", (context) => {
  needBash(context);
  fc.assert(
    fc.property(scripts(reader), (script) => {
      const { changed, writes, unknown } = compare(script);
      expect({ changed, writes, unknown }).toEqual({ changed: [], writes: [], unknown: [] });
    }),
    { numRuns: RUNS / 4 },
  );
});

test("a predicted text is what the file holds afterwards", (context) => {
  needBash(context);
  const printer = fc.oneof(
    shape`echo ${pick("", "-n", "-e")} ${data} ${many}`,
    shape`printf '%s|%s\\n' ${data} ${many} ${file}`,
    shape`{ cat ${heredoc}}`,
    shape`cat <<< ${file}`,
  );
  const writers = shape`{ ${scripts(printer)}; } ${pick("> out", ">> a.txt", "| tee out", "| tee -a a.txt")}`;
  let judged = 0;
  fc.assert(
    fc.property(writers, (script) => {
      const [write] = compare(script).writes;
      if (write?.text === undefined || !existsSync(write.path)) return;
      judged++;
      expect(readFileSync(write.path, "utf8")).toBe((write.append ? "text of a.txt\n" : "") + write.text);
    }),
    { numRuns: RUNS / 2 },
  );
  expect(judged).toBeGreaterThan(RUNS / 5);
});
