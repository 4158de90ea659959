import { scenario } from "@nerviz/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Reach } from "../execution/reach.js";
import { RUNNER_NAMES } from "./names.js";
import { RUNNERS, runsIn } from "./runs.js";

/** Gives the play a function from a command to the files that it runs. No command is executed. */
function inProject(files, play) {
  const probe = { name: "probe", description: "Lends its context.", hooks: {} };
  probe.commands = {
    probe: {
      description: "Plays.",
      async find(context) {
        await play(async (command) => {
          const runs = await runsIn(await context.analyze(command, context.root), context);
          if (runs.length === 0) return "no run";
          const reach = new Reach();
          const isRun = (file) =>
            runs.some(({ targets }) =>
              targets.some((target) => reach.has(target, `${context.root}/${file}`)),
            );
          return Object.keys(files)
            .filter(
              (file) => !/(^|\/)(Makefile|go\.mod)$|\.(json|toml|xml|gradle|yaml)$/.test(file) && isRun(file),
            )
            .join(" ");
        });
        return [];
      },
    },
  };
  return scenario({ modes: [probe], files, git: false }, (_, commands) => commands.find("probe"));
}

/** By the files that are run: the commands that run just those, one a line. */
function table(files, expected) {
  return inProject(files, async (filesRunBy) => {
    for (const [result, commands] of Object.entries(expected))
      for (const command of commands.trim().split(/\n\s*/))
        expect.soft(await filesRunBy(command), command).toBe(result);
  });
}

test("the hot path's list of names is the table's", () => {
  expect(RUNNER_NAMES.split(" ")).toEqual(RUNNERS.flatMap(Object.keys).sort());
});

test(
  "Python",
  table(
    {
      "pyproject.toml": "",
      "calc.py": "x",
      "pkg/__init__.py": "",
      "pkg/__main__.py": "from . import (\n  mod as m,  # why\n)",
      "pkg/mod.py": "app = 1",
      "tests/conftest.py": "x",
      "tests/test_calc.py": "import os, calc",
      "tests/slow/test_big.py": "x",
    },
    {
      "calc.py": `python calc.py
        .venv/bin/python3.12 -X dev -W error -uB calc.py --help
        py -3 calc.py
        cd pkg && python ../calc.py -c x
        timeout 5 env A=1 uv run --with rich calc.py | tail
        poetry run python -m calc --version
        python -mcalc
        python -m cProfile -o out.prof -s time calc.py
        python -m pdb -c continue calc.py
        python -m doctest -v calc.py
        coverage run --source . calc.py
        streamlit run calc.py
        flask --app calc run
        bash -c "python calc.py"
        ./calc.py || true
        false || python calc.py
        python -c "from calc import add; print(add(1, 2))"`,
      "pkg/__init__.py pkg/__main__.py pkg/mod.py": "python -m pkg\npython pkg",
      "pkg/__init__.py pkg/mod.py":
        "python -m pkg.mod\nuvicorn --port 80 pkg.mod:app\ngunicorn -b localhost:80 pkg.mod:app",
      "calc.py tests/conftest.py tests/test_calc.py": `pytest tests/test_calc.py::test_add -q
        python -m pytest -p no:cacheprovider -k add --tb short tests/test_calc.py
        pytest tests --ignore tests/slow
        pytest --cov pkg --some-plugin value tests/test_calc.py`,
      "calc.py tests/test_calc.py":
        "python -m unittest tests.test_calc.Adding.test_zero\npython -m unittest -v tests/test_calc.py",
      "calc.py pkg/__init__.py pkg/__main__.py pkg/mod.py tests/conftest.py tests/test_calc.py tests/slow/test_big.py": `pytest
        cd tests && pytest -x -n auto -m "not slow" --maxfail 1
        coverage run -m pytest
        python -m unittest discover -s tests
        tox -e py312`,
      "": `python -c 'print(1)' calc.py
        python -c 'import calc'
        cat calc.py | python3
        python other.py calc.py
        python other.py || python calc.py
        cd "$SOMEWHERE" && python calc.py`,
      "no run": `python -m py_compile calc.py
        python -m black calc.py
        python -m pip install pytest
        python --version calc.py
        python -m pytest --collect-only
        pytest --co -q
        pytest --fixtures
        pytest -h
        coverage report
        tox -e lint
        .venv/bin/ruff check calc.py
        source .venv/bin/activate
        command -v pytest
        false && python calc.py`,
    },
  ),
);

test(
  "code in a heredoc runs what it imports",
  inProject({ "calc.py": "x" }, async (filesRunBy) => {
    expect(await filesRunBy("python3 - <<'EOF'\nimport calc\nprint(calc.add(1, 2))\nEOF")).toBe("calc.py");
    expect(await filesRunBy("cat > notes.md <<'EOF'\npython calc.py\nEOF")).toBe("no run");
  }),
);

test(
  "JavaScript",
  table(
    {
      "package.json": {
        main: "app.js",
        scripts: {
          test: "tsc && vitest run",
          lint: "eslint .",
          start: "node app.js",
          loop: "npm run loop",
          ci: "npm run lint && npm test",
        },
      },
      "app.js": "// require('./src/sum.js')",
      "src/cli.ts": 'import type { T } from "./types.js";\nimport { sum } from "@/sum";',
      "src/types.ts": "x",
      "src/sum.ts": "x",
      "src/sum.test.ts": 'import { sum } from "./sum.js";',
    },
    {
      "app.js": `node app.js --check
        node -r dotenv/config --env-file .env app
        node .
        node --watch app.js
        nodemon -e js app.js
        npx c8 -r text node app.js
        npm start
        node --run start
        bun app.js
        deno run -A --config deno.json app.js
        node -e "console.log(require('./app').x)"`,
      "src/cli.ts src/sum.ts":
        "pnpm exec tsx watch src/cli.ts\nnode --import tsx src/cli.ts\nts-node -P tsconfig.json src/cli.ts\nbun run src/cli.ts",
      "src/sum.ts src/sum.test.ts": `vitest run sum
        npx vitest --reporter dot src/sum.test.ts:4
        npm test -- src/sum.test.ts
        pnpm test src/sum.test.ts
        yarn jest -t adds --testPathPattern 'sum\\.test'
        node --experimental-vm-modules node_modules/jest/bin/jest.js src
        node --test "src/**/*.test.ts"
        mocha -r tsx -t 500 src/sum.test.ts
        bun test sum`,
      "app.js src/cli.ts src/types.ts src/sum.ts src/sum.test.ts": `npm t
        npm run --silent ci
        cd src && yarn test
        pnpm run test
        vitest -t adds --coverage
        jest --bail 1
        node --test --test-reporter spec
        ./node_modules/.bin/vitest run`,
      "": "vitest run src/other.test.ts\nnode -e 1 app.js\nnode -p 1 app.js",
      "no run": `node --check app.js
        node -v
        npm run lint
        npm run loop
        npm run missing
        npm install
        npm view test
        pnpm add -D vitest
        yarn lint
        vitest list
        vitest --typecheck.only
        jest --listTests
        mocha --dry-run
        playwright install
        deno check app.js
        deno test --no-run
        bun build app.js
        ./node_modules/.bin/eslint app.js
        node node_modules/typescript/bin/tsc
        node .claude/hooks/nerviz.cjs status`,
    },
  ),
);

const workspace = (name) => ({
  [`packages/${name}/package.json`]: { name: `@shop/${name}`, scripts: { test: "node --test" } },
  [`packages/${name}/index.js`]: "x",
});

test(
  "workspaces",
  table(
    { "package.json": { workspaces: ["packages/*"] }, ...workspace("api"), ...workspace("web") },
    {
      "packages/api/index.js": `cd packages/api && npm test
        npm test -w packages/api
        npm --prefix packages/api test
        npm run test --workspace=@shop/api
        pnpm --filter api test
        pnpm -F '!web' run test
        pnpm --filter @shop/api exec vitest run
        pnpm -C packages/api test
        yarn workspace @shop/api test
        npx turbo run test --filter=@shop/api...`,
      "packages/api/index.js packages/web/index.js":
        "npm test --workspaces\nnpm test -ws\npnpm -r test\nyarn workspaces foreach -A run test\nturbo test",
      "no run": "npm test\nturbo run build",
    },
  ),
);

test(
  "Go",
  table(
    {
      "go.mod": "module example.com/app\n",
      "main.go": 'import (\n  "fmt"\n  "example.com/app/calc"\n)',
      "flags.go": "x",
      "calc/calc.go": "x",
      "calc/calc_test.go": "x",
      "tools/go.mod": "module tools\n",
      "tools/gen.go": "x",
    },
    {
      "main.go calc/calc.go": "go run -tags dev main.go -n flags.go\ngo build main.go && ./main",
      "main.go flags.go calc/calc.go": "go run . serve\ngo test\ngo build -o /tmp/app . && /tmp/app",
      "calc/calc.go calc/calc_test.go":
        "go test ./calc -run Add -count 1\ngo test example.com/app/calc/...\ngo -C calc test",
      "main.go flags.go calc/calc.go calc/calc_test.go": "go test -race -timeout 30s ./...",
      "no run":
        "go vet ./...\ngo build ./...\ngo test -c\ngo test -list . ./...\ngo test -run '^$' ./...\ngofmt -l main.go\ngo run golang.org/x/lint@latest",
    },
  ),
);

test(
  "Rust",
  table(
    {
      "Cargo.toml": '[package]\nname = "app"\n[workspace]\n',
      "src/main.rs": "x",
      "src/lib.rs": "x",
      "src/bin/tool.rs": "x",
      "tests/api.rs": "x",
      "examples/demo.rs": "x",
      "util/Cargo.toml": '[package]\nname = "shop-util"\n',
      "util/src/lib.rs": "x",
    },
    {
      "src/main.rs src/lib.rs": "cargo run --release -- --help\ncargo +nightly r --bin app",
      "src/lib.rs src/bin/tool.rs": "cargo run --bin tool",
      "src/lib.rs examples/demo.rs": "cargo run --example demo",
      "src/lib.rs tests/api.rs": "cargo test --test api",
      "src/lib.rs": "cargo test --lib",
      "src/main.rs src/lib.rs src/bin/tool.rs tests/api.rs":
        "cargo test adds -- --nocapture\ncargo nextest run",
      "src/main.rs src/lib.rs src/bin/tool.rs tests/api.rs util/src/lib.rs": "cargo test --workspace",
      "util/src/lib.rs": "cargo test -p shop-util\ncargo t --manifest-path util/Cargo.toml",
      "no run":
        "cargo check\ncargo clippy --tests\ncargo build\ncargo test --no-run\ncargo test -- --list\nrustc src/main.rs",
    },
  ),
);

const [PRICE, TAX, PRICE_TEST] = [
  "api/src/main/java/shop/Price.java",
  "api/src/main/java/shop/Tax.java",
  "api/src/test/java/shop/PriceTest.java",
];

test(
  "the JVM",
  table(
    {
      "pom.xml": "",
      "api/pom.xml": "",
      [PRICE]: "x",
      [TAX]: "x",
      [PRICE_TEST]: "package shop;\nnew Price()",
      "web/Main.java": "x",
    },
    {
      [`${PRICE} ${TAX} ${PRICE_TEST} web/Main.java`]:
        "mvn -q -B clean verify\n./mvnw test -DskipTests=false\n./gradlew build",
      [`${PRICE} ${TAX} ${PRICE_TEST}`]:
        "mvn -pl api -am test\nmvn -pl :api test\nmvn -f api/pom.xml test\ngradle :api:test",
      [`${PRICE} ${PRICE_TEST}`]:
        "mvn test -Dtest=PriceTest#adds\ngradle test --tests shop.PriceTest.adds\ngradle test --tests '*PriceTest'",
      [`${PRICE} ${TAX}`]: "mvn -pl api spring-boot:run\njava -jar api/target/api.jar",
      "web/Main.java": "java web/Main.java\ncd web && javac Main.java && java -cp . Main",
      "no run": `mvn compile test-compile
        mvn package -DskipTests
        mvn install -Dmaven.test.skip=true
        gradle build -x test
        gradle test --dry-run
        gradle compileTestJava
        javac web/Main.java
        java -version
        java -jar checkstyle.jar web/Main.java`,
    },
  ),
);

test(
  "scripts, and what they start",
  table(
    {
      Makefile: "",
      "x.sh": "echo",
      "bin/all": '#!/bin/sh\ncd "$(dirname "$0")/.."\nruby a.rb "$@"\n./bin/all',
      "a.rb": "x",
      "a.php": "x",
      "a.pl": "x",
      "a.c": '#include "a.h"',
      "a.h": "x",
    },
    {
      "x.sh": "bash -euo pipefail x.sh -n\nsh +x x.sh\n. ./x.sh\nsource x.sh\n./x.sh",
      "bin/all a.rb": "bin/all\nsh bin/all",
      "a.rb": "ruby -I lib -w a.rb\nbundle exec rspec a.rb:3",
      "a.php": "php -d x=1 a.php\nphp8.3 -f a.php\nvendor/bin/phpunit",
      "a.pl": "perl -w a.pl",
      "a.c a.h": "gcc -Wall -o a a.c && ./a\ncc a.c; ./a.out",
      "x.sh bin/all a.rb a.php a.pl a.c a.h": "make test",
      "no run": `bash -n x.sh
        bash -o noexec x.sh
        bash -c 'cat x.sh'
        ruby -c a.rb
        php -l a.php
        vendor/bin/phpstan analyse a.php
        perl -c a.pl
        perl -pi -e s/a/b/ a.pl
        gcc -c a.c
        /bin/cat x.sh
        make
        make lint
        make -n test`,
    },
  ),
);

test(
  "no arguments make a runner throw",
  inProject(
    { "package.json": '{ "scripts": null, "main": 4, "name": {} }', "a.py": "x" },
    async (filesRunBy) => {
      const likely = fc.constantFrom(
        ..."run test . -m -c -e -- - -p -r --filter * { [ ! constructor __proto__ a.py ./...".split(" "),
        "",
      );
      const words = fc.array(fc.oneof(likely, likely, fc.string()), { maxLength: 4 });
      await fc.assert(
        fc.asyncProperty(fc.constantFrom(...RUNNERS.flatMap(Object.keys)), words, async (name, args) => {
          const command = [name, ...args.map((word) => `'${word.replaceAll("'", "")}'`)].join(" ");
          expect(["no run", "", "a.py"]).toContain(await filesRunBy(command));
        }),
      );
    },
  ),
);

test(
  "in a container, and on another machine",
  table(
    { "package.json": { scripts: { test: "docker compose run app node a.js" } }, "a.js": "x", "b.py": "x" },
    {
      "b.py": `docker compose run --rm app pytest
        docker-compose exec -T app sh -c 'python b.py'
        docker run --rm -v .:/app -w /app python:3 python b.py`,
      "a.js": "npm test",
      "no run": `ssh build pytest
        kubectl exec app -- pytest
        docker compose exec app ruff check b.py
        docker compose up -d`,
    },
  ),
);

test(
  "an import of another workspace package, or through an alias of tsconfig.json",
  table(
    {
      "package.json": { workspaces: ["libs/*"] },
      "tsconfig.json": { compilerOptions: { paths: { "$lib/*": ["./shared/*"] } } },
      "libs/money/package.json": { name: "@shop/money", exports: "./index.ts" },
      "libs/money/index.ts": "x",
      "shared/tax.ts": "x",
      "main.ts": 'import "@shop/money"; import "$lib/tax";',
    },
    { "libs/money/index.ts shared/tax.ts main.ts": "npx tsx main.ts" },
  ),
);
