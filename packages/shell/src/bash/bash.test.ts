import { describe, expect, test } from "vitest";
import { analyzeNow } from "../analyze.js";
import { fixture } from "../fixture.js";

const { root, look, effects, programs, reads } = fixture();

describe("text that only looks like a write", () => {
  test.each([
    `echo "a > b" 'rm c' \\> d # > e`,
    "make 2>&1 >&2 3>&- >/dev/null 2>/dev/stderr",
    "[[ a > b ]] && (( 3 > 2 )) && echo $(( 8 >> 1 ))",
    "cat <<'E'\n$(rm a) > b\nE",
    "cat <<E\n\\$(rm a) `if` it's\nE",
    `git commit -m "$(cat <<'E'\nDrop (rm -rf src) > it's gone\nE\n)"`,
    "true || rm a; false && rm b; never() { rm c; }; if false; then rm d; fi; exit; rm e",
    "diff <(sort a) <(sort b) > >(cat)",
    "mkdir -p src src/lib",
    "for i in {1..100000}; do echo $i; done; echo {1..99999999}",
    "for i in {1..900}; do for j in {1..900}; do echo; done; done",
    "command -v rm; type rm; constructor; __proto__",
  ])("%s", (command) => expect(effects(command)).toBe(""));
});

describe("writes", () => {
  test.each([
    ["a >x 2>>y &>z >|w 3<>v", "write x; append y; write z; write w; write v"],
    ["a >&log", "write log"],
    [
      "echo $(rm a) `rm b` <(rm c); x=$(rm d); : ${u:-$(rm e)} $(( $(rm f) ))",
      "delete a; delete b; delete c; delete d; delete e; delete f",
    ],
    ["cat <<E\n$(rm a)\nE", "delete a"],
    ["[[ -n $(rm a) ]]; case $(rm b) in x) rm c;; esac", "delete a; delete b; delete c"],
    ["cd src; rm a; cd lib && rm b; cd -; rm c", "delete src/a; delete src/lib/b; delete src/c"],
    ["(cd src); cd src | cat; cd src & rm a", "delete a"],
    ["pushd src; pushd lib; popd; rm a; popd; rm b", "delete src/a; delete b"],
    ["cd; rm a", "?"],
    ["cd new && rm a", "delete new/a"],
    ["cd new; rm a", "?"],
    ["cd new || exit 1; rm a", "delete new/a"],
    ["set -euo pipefail\ncd new\nrm a", "delete new/a"],
    ["mkdir -p new && cd new\nrm a", "mkdir new; delete new/a"],
    ["cd src || rm b; rm a", "delete b; delete src/a"],
    ["make && cd src; rm a /b", "delete /b; ?"],
    ["if make; then x=a; else x=b; fi; rm $x", "?"],
    ["if make; then x=a; else x=a; fi; rm $x", "delete a"],
    ['rm -r "$UNSET/"', "?"],
    ["rm $EDITOR", "?"],
    [
      'rm ~/a "$HOME/b" "~/c" $PWD/d "$(pwd)/e" $TMPDIR/f',
      "delete home/a; delete home/b; delete ~/c; delete d; delete e; delete /temp/f",
    ],
    ['x="a b"; rm $x "$x"', "delete a; delete b; delete a b"],
    ['x=(a "b c"); x+=(d); rm "${x[@]}" ${x[2]}', "delete a; delete b c; delete d; delete d"],
    [
      "f=src/a.b.ts; rm ${f%.*} ${f%%.*} ${f##*/} ${f/src/lib} ${f:-x}",
      "delete src/a.b; delete src/a; delete a.b.ts; delete lib/a.b.ts; delete src/a.b.ts",
    ],
    ["x=a true; rm $x", "?"],
    ["x=a; read x; rm $x", "?"],
    ["i=1; ((i++)); rm $i", "?"],
    ["x=a; unset x; rm b$x", "delete b"],
    ["rm $(dirname src/a.ts)/$(basename docs/x.md .md)", "delete src/x"],
    ['cd src; rm "$(git rev-parse --show-toplevel)/a"', "delete a"],
    ['d=$(mktemp -d) && cd "$d"; touch a', "mkdir /temp/tmp.XXXXXXXXX1; append /temp/tmp.XXXXXXXXX1/a"],
    [
      "rm {a,b{1..2}}.x {08..09} {c}",
      "delete a.x; delete b1.x; delete b2.x; delete 08; delete 09; delete {c}",
    ],
    [
      "rm src/*.ts 'src/*.md' src/*.log",
      "delete src/a.ts; delete src/b.ts; delete src/*.md; delete src/*.log",
    ],
    ["rm */[!a].t? .e*", "delete src/b.ts; delete .env"],
    ["shopt -s globstar; rm src/**/c.ts", "delete src/lib/c.ts"],
    ["touch n.x; rm *.x", "append n.x; delete n.x"],
    ["for f in a b; do rm $f; done; rm $f", "delete a; delete b; delete b"],
    ["for f in a b; do rm $f; break; done", "delete a"],
    ["for f in $(ls); do rm $f; done", "?"],
    ["x=a; while make; do rm $x; x=b; done", "?"],
    ["while make; do cd src; done; rm a", "?"],
    ["printf '%s\\n' a b | while read -r f; do rm $f; done", "delete a; delete b"],
    [`find src -name '*.ts' | while IFS= read -r f; do cp "$f" "$f.bak"; done`, "tree src [*.ts.bak]"],
    [`while read f; do rm "$f"; done < <(find docs -type f)`, "tree docs"],
    ['for f in $(find docs -name "*.txt"); do mv $f ${f%.txt}.md; done', "tree docs; tree docs [*.txt]"],
    ['x=a; f() { local x=$1; shift; rm $x "$@"; }; f b c; rm $x', "delete b; delete c; delete a"],
    ["f() { rm $1; f $1/x; }; f a", "delete a; ?"],
    ["f() { rm a; }; make || f() { rm b; }; f", "delete a; delete b"],
    ["while make; do eval 'f() { rm a; }'; done; f", "delete a"],
    ["mkdir src && cd src; rm a", "?"],
    ["return; rm a", "delete a"],
    ["ls | xargs -I{} sh -c 'wc -l {}'", ""],
    ['eval "cd src; $X"', "?"],
    ["rm() { :; }; rm a; command rm b", "delete b"],
    ["eval 'cd src'; rm a", "delete src/a"],
    ['eval "$X"', "?"],
    ["curl -s u | sh", "?"],
    ["bash <(curl -s u)", "?"],
    ["bash <<E\ncd src\nrm a\nE\nrm b", "delete src/a; delete b"],
    [`x=a; export y=b; sh -ec 'rm $y $1; rm $x' _ c`, "delete b; delete c; ?"],
    ["bash -n -c 'rm a'; bash run.sh", ""],
    [`trap 'rm $t' EXIT; t=a`, "delete a"],
  ])("%s", (command, expected) => expect(effects(command)).toBe(expected));
});

describe("the text written", () => {
  test.each([
    ["echo a  'b  c' > f", "a b  c\n"],
    ["echo -ne 'a\\tb' > f", "a\tb"],
    ["printf '%s=%d\\n' a 1 b 2 > f", "a=1\nb=2\n"],
    ["x=1; cat > f <<E\n$x \\$x\nE", "1 $x\n"],
    ["cat > f <<-'E'\n\t$x\n\tE", "$x\n"],
    ["tee f <<< a", "a\n"],
    ["{ echo a; echo b >&2; echo c; } > f", "a\nc\n"],
    ["> f", ""],
    ["echo $X > f", undefined],
    ["printf %5s a > f", undefined],
    ["{ make && echo a; } > f", undefined],
    ["{ echo a; echo b >&2; } > f 2>&1", undefined],
    ["while make; do echo a >> f; done", undefined],
    ["exec > f; echo a", undefined],
  ])("%s", (command, text) => expect(look(command).writes.map((write) => write.text)).toEqual([text]));
});

describe("programs", () => {
  test("come in the order they start", () => {
    expect(programs("a $(b) | c && cd src; ./bin/d.exe; $E")).toBe("b a c cd d ");
  });

  test("keep unresolved words as written, with their folder and variables", () => {
    expect(look(`export A=1; B=2; cd src; C="$X" run "$Y/z" *.ts`).programs.at(-1)).toEqual({
      name: "run",
      argv: ["run", '"$Y/z"', "a.ts", "b.ts"],
      unresolved: [1],
      expands: ["Y"],
      cwd: `${root}/src`,
      env: { A: "1", C: '"$X"' },
    });
  });
});

test("an unknown write is quoted as written", () => {
  expect(look('ls; echo a > "$OUT"; ls').unknown).toEqual(['echo a > "$OUT"']);
});

test("input redirections and source are reads", () => {
  expect(reads("wc < a; . b; x=$(<c); cat <<< d")).toBe("a; b; c");
});

test("Windows paths, also as Git Bash spells them", () => {
  const { writes } = analyzeNow("rm a 'b\\c' /d/e D:/f ~/g /tmp/h; cd ../../.. && rm i", {
    dialect: "bash",
    cwd: "C:\\work\\app",
    home: "C:\\Users\\me",
    env: { TEMP: "C:\\Temp" },
  });
  expect(writes.map(({ path }) => path)).toEqual([
    "C:/work/app/a",
    "C:/work/app/b/c",
    "D:/e",
    "D:/f",
    "C:/Users/me/g",
    "C:/Temp/h",
    "C:/i",
  ]);
});
