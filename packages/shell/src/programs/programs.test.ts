import { describe, expect, test } from "vitest";
import { fixture } from "../fixture.js";

const DIFF =
  "--- a/src/a.ts\n+++ b/src/a.ts\n@@ -1,2 +1,2 @@\n--- gone\n+++ added\n same\n--- a/old\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n";
const { root, look, effects, programs, reads } = fixture({ "fix.patch": DIFF });

describe("write nothing", () => {
  test.each([
    "rm --help a; cp --version a b; rm src; rmdir src; cp src x; touch -c missing",
    "rsync -avn src/ out; rsync --dry-run a b; rsync -a src/ host:/srv; rsync src/",
    "tar tzf a.tgz; tar -xOf a.tar; tar -cf - src; unzip -l a.zip; unzip -p a.zip x; gzip -c a; gunzip -t a.gz",
    "patch --dry-run -p1 < fix.patch",
    "curl -o - u; curl -so /dev/null -w '%{http_code}' u; curl -H -o u; curl --head u; curl -D - u",
    "wget -qO- u; wget -O - u; wget --spider u",
    "sed -n 's/a/w b/p;/w c/d' a; sed -e -i a; sed '1a new line' a",
    `awk '$1 > 2 { print ($2 > 3), "a > b" }' a; awk '{ if ($1 > 2) print }' a`,
    "sed -E 's|[^|]+|new x|; s/[[:alpha:]/]/new x/; \\,new x,d' a; sed -e '$a\\' -e 'new line' a",
    `awk '$0 ~ /print x>y/ || /"/ { print "a > b" }' a; zip -T a.zip`,
    "biome check src; ruff check src; ruff format --check src; ruff check --fix --diff src; black --check src",
    "perl -Mstrict -ne 'print' a; perl -e 'print 1' -- -i",
    "find . -name -delete -o -path -exec; find . -exec grep -l x {} +",
    "prettier --check .; eslint src; gofmt -l .; sort -k1 a; yq .a b; dd if=a",
    "echo a | xargs; sudo -l rm a; docker run x rm -rf /; ssh host rm a",
  ])("%s", (command) => expect(effects(command)).toBe(""));
});

describe("writes", () => {
  test.each([
    ["rm -rf src/*", "tree src [*]; delete src/a.ts; delete src/b.ts; delete src/lib"],
    ["rm --rec ~/*", "tree home [*]; delete home/*"],
    ["rm src/*", "delete src/a.ts; delete src/b.ts"],
    ["rm -- -r; unlink a", "delete -r; delete a"],
    ["mkdir -m 700 a; rmdir a", "mkdir a; delete a"],
    ["find docs -type f -delete; rmdir docs", "tree docs; delete docs"],
    ["touch -r a -d now b; truncate -s +1 c", "append b; write c"],
    ["chmod -x a; chmod -R 755 src; chown me:us b", "append a; tree src; append b"],
    [
      "tee -a a b; dd of=c; sort -o d e; uniq f g; sponge h",
      "append a; append b; write c; write d; write g; write h",
    ],
    ["cp README.md docs", "write docs/README.md < README.md"],
    ["cp -t new a b", "write new/a < a; write new/b < b"],
    ["mkdir out && cp a out", "mkdir out; write out/a < a"],
    [
      "cp -a src docs; cp -R src new; cp -r src/. docs; cp -rT src docs",
      "tree docs/src < src; tree new < src; tree docs < src; tree docs < src",
    ],
    ["cp --parents src/a.ts docs", "write docs/src/a.ts < src/a.ts"],
    ["cp -n a README.md; cp -b a README.md", "write README.md~ < README.md; write README.md < a"],
    ['cp "$X" docs', "tree docs"],
    ['cp a "$X"', "?"],
    ["mv src new/; rm new/*.ts", "tree new < src; move src; delete new/a.ts; delete new/b.ts"],
    ["ln -s ../x docs; ln -s /y/z; ln -sfn v2 docs", "write docs/x; write z; write docs"],
    ["install -d a; install -m644 b docs", "mkdir a; write docs/b < b"],
    [
      "rsync -a --exclude x src out; rsync -a src/ out2; rsync -e ssh h:d/f docs",
      "tree out/src < src; tree out2 < src; write docs/f",
    ],
    [
      "sed -Ei s/a/b/ a; sed --in-pl -e x b; sed -i '' -e x c; sed x -i d",
      "write a; write b; write c; write d",
    ],
    ["sed -i .bak x a; sed -ie x b", "write a.bak < a; write a; write be < b; write b"],
    ["sed -i -e x .env; sed -n '/x/w out' a", "write .env; write out"],
    [
      "perl -0777 -pi.old -e x a; ruby -i -pe x b; gawk -i inplace 1 n=1 c; yq -i .a=1 d",
      "write a.old < a; write a; write b; write c; write d",
    ],
    [`awk '{ print >> "log"; print > $1 }' a`, "append log; ?"],
    [
      "tar xzf a.tgz -C docs; tar -xf a; tar cfz b.tgz src; unzip -o a -d new; zip -r c src",
      "tree docs; tree .; write b.tgz; mkdir new; tree new; write c.zip",
    ],
    ["tar xf a src/a.ts lib; unzip a src/b.ts -d docs", "write src/a.ts; tree lib; write docs/src/b.ts"],
    [
      "tar xf a --strip 1 p/a.ts; unzip a '*.md' -d docs; unzip a -d src -x b.ts",
      "tree .; tree docs; tree src",
    ],
    ["rsync -a --delete src/ docs", "tree docs; delete docs/guide.md; tree docs < src"],
    [`awk '{ print $1/2 > "half" }' a; sed 's/[/]/x/w out' a`, "write half; write out"],
    ["fd -e ts -x sed -i -e s/a/b/", "tree . [*.ts]"],
    ["prettier -w --prose-wrap always --loglevel warn README.md", "write README.md"],
    [
      "biome check --write src; ruff format a.py; ruff check --fix b.py; black -l 99 c.py",
      "tree src; write a.py; write b.py; write c.py",
    ],
    ["gzip a; gunzip -k b.tgz", "write a.gz; move a; write b.tar"],
    ["curl -fsSLo a u; curl -O 'https://h/p/b.js?v=1' --output-dir docs", "write a; write docs/b.js"],
    ["wget -nv -P docs https://h/a; wget -r h", "write docs/a; tree ."],
    ["patch -p1 < fix.patch", "write src/a.ts; delete old"],
    ["patch -R -d docs -p2 -i ../fix.patch", "write docs/a.ts"],
    [`patch -p1 <<'E'\n${DIFF}E`, "write src/a.ts; delete old"],
    ["patch a fix.patch; patch < missing", "write a; ?"],
    ["find src -delete; find docs -exec rm -rf {} +", "delete src; tree docs; delete docs"],
    ["find . -mindepth 1 -delete", "tree . [*]"],
    ["find -type f -delete", "tree ."],
    ["find src docs \\( -name '*.a' -o -name '*.b' \\) -delete", "tree src [*.a,*.b]; tree docs [*.a,*.b]"],
    ["find . -name node_modules -prune -o -name '*.a' -exec rm {} \\;", "tree . [*.a]"],
    ["find src ! -name '*.a' -exec chmod 644 {} +", "tree src"],
    [`find src -name '*.a' -exec sh -c 'cp "$1" docs' _ {} \\;`, "tree docs [*.a]"],
    ["find src -name '*.a' -execdir rm {} \\;", "tree src [*.a]"],
    ["grep -rl x src --include='*.ts' | sort | xargs sed -i s/x/y/", "tree src [*.ts]"],
    ["rg -l0 x -g '*.{a,b}' | xargs -0 perl -pi -e x", "tree . [*.a,*.b]"],
    ["sed -i x $(grep -l y src/*.ts)", "write src/a.ts; write src/b.ts"],
    ["fd -e log . docs -x rm", "tree docs [*.log]"],
    ["printf 'a\\nb\\n' | xargs -I% cp % %.x", "write a.x < a; write b.x < b"],
    ["ls | xargs rm", "?"],
    [
      "env -C src rm a; sudo -D docs tee b; pnpm -C src exec rm c",
      "delete src/a; write docs/b; delete src/c",
    ],
    [
      "npx prettier -w a.js src 'docs/**/*.md'; gofmt -w b.go",
      "write a.js; tree src; tree docs [*.md]; write b.go",
    ],
  ])("%s", (command, expected) => expect(effects(command)).toBe(expected));
});

describe("reads", () => {
  test.each([
    ["cat a - b; head -n 3 c; tail -5 d; cut -d = -f 2 e", "a; b; c; d; e"],
    [
      "grep -A 2 .env a; grep -e x b; rg -g '*.c' x d; sed -n 1p e; awk -F : 1 f; jq --arg a b . g",
      "a; b; d; e; f; g",
    ],
    ["curl -d @a -F f=@b -T c --data-raw @d u", "a; b; c"],
    ["cp a docs; scp b host:", "a > docs/a; b"],
    ["ls .env; test -f .env; stat .env; node --env-file .env x; sed -i x .env; echo .env", ""],
  ])("%s", (command, expected) => expect(reads(command)).toBe(expected));
});

describe("wrappers", () => {
  test.each([
    ["sudo -u me A=1 timeout -k 1 5 nice -n 2 nohup env -u B tool", "sudo timeout nice nohup env tool"],
    ["time command exec tool", "command exec tool"],
    ["bun eslint .; bun run tsc; bun run build; bun test", "bun eslint bun tsc bun bun"],
    ["npx -y -p x tool@1; bunx tool; npm exec -- tool; npm run x", "npx tool bunx tool npm tool npm"],
    [
      "pnpm dlx tool; pnpm --filter x exec tool; yarn vitest; yarn build",
      "pnpm tool pnpm tool yarn vitest yarn",
    ],
    [
      "uv run --with x tool; uv run a.py; poetry run tool; pipenv run tool; uv add x",
      "uv tool uv python poetry tool pipenv tool uv",
    ],
    ["env -S 'tool -x'; flock /l -c tool; watch -n1 tool", "env tool flock tool watch tool"],
  ])("%s", (command, expected) => expect(programs(command)).toBe(expected));

  test("hand on the folder, the variables and the options that are not theirs", () => {
    expect(look("A=1 env B=2 uv --directory src run pytest --version").programs.at(-1)).toEqual({
      name: "pytest",
      argv: ["pytest", "--version"],
      unresolved: [],
      cwd: `${root}/src`,
      env: { A: "1", B: "2" },
    });
  });
});

test("thousands of moves into one folder stay within the limit of work", async () => {
  const { problem } = await fixture().look(`for i in 1 2 3; do mv ${"a/ b ".repeat(2000)} src; done`);
  expect(problem).toBeUndefined();
});
