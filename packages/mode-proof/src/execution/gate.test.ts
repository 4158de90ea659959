import { readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineMode } from "@nerviz/core";
import { scenario } from "@nerviz/testing";
import { expect, test } from "vitest";
import proof from "../index.js";

const play = (setup, steps) =>
  scenario({ modes: [proof], ...setup }, async (session) => {
    await session.prompt("Add it.").passes();
    await steps(session);
  });
const fails = () => {
  throw new Error("Exit code 1");
};

test(
  "code is run after its last change",
  play({}, async (session) => {
    await session.write("calc.py", "print(1)");
    await session.shell("python3 calc.py").passes();
    await session.write("calc.py", "print(2)");
    await session.write("notes.md", "text");
    await session.shell("cat calc.py && ruff check calc.py");
    expect((await session.stop().blocks()).reason).toMatchInlineSnapshot(`
      "This code has not been run since its last change. [execution]
        calc.py
      From the project root, this would run it:
        python3 calc.py
      Run it, or a test that loads it, and report the real output. Reading, linting and type checks do not count.
      If it is not safe or not possible to run here, do not: tell the user that it has not been run, and why."
    `);
    await session.shell("python3 calc.py");
    await session.stop().passes();
  }),
);

test(
  "a file that a script made must be run too",
  play({}, async (session) => {
    await session.shell("make generate", () => session.put({ "my tools/é.sh": "echo" }));
    await session.stop().blocks("bash 'my tools/é.sh'");
  }),
);

test(
  "each module's own tests are offered, once",
  play(
    {
      files: {
        "web/package.json": { scripts: { test: "vitest run" } },
        "core/Cargo.toml": '[package]\nname = "core"\n',
        "api/pom.xml": "<project></project>",
        "cli/go.mod": "module cli\n",
      },
    },
    async (session) => {
      const paths = [
        "web/a.ts",
        "web/b.ts",
        "core/src/main.rs",
        "core/examples/demo.rs",
        "api/src/main/java/A.java",
        "cli/a.go",
      ];
      for (const path of paths) await session.write(path, "x");
      const commands = (await session.stop().blocks()).reason.match(/\(cd .*\)|cargo run .*/g);
      expect(commands).toHaveLength(5);
      await session.shell(commands.join(" && "));
      await session.stop().passes();
    },
  ),
);

test(
  "in one line, the order of the write and the run decides",
  play({}, async (session) => {
    const writes = (text) => () => session.put({ "a.py": text });
    await session.shell("echo 1 > a.py && python a.py && chmod +x a.py", writes("1"));
    await session.stop().passes();
    for (const command of ["python a.py && sed -i s/1/2/ a.py", "pytest; echo 3 >> a.py"]) {
      await session.shell(command, writes(command));
      await session.stop().blocks("a.py");
    }
  }),
);

test(
  "a call that leaves the content alone undoes no run",
  play({}, async (session) => {
    await session.write("a.js", "1");
    await session.write("b.sh", "1");
    session.put({});
    await session.shell("node --test && prettier --write a.js");
    await session.shell("bash b.sh");
    await session.shell("eslint --fix a.js");
    await session.write("b.sh", "1");
    await session.stop().passes();
  }),
);

test.for([
  ["ruff format . && ruff check --fix . 2>&1 | tail -5", "passes"],
  ["uv run pytest -q && python3 -m black . >/dev/null; git diff --stat", "passes"],
  ["npm run -s lint:fix", "passes"],
  ["pnpm exec prettier --write .", "passes"],
  ["source .venv/bin/activate && ruff format .", "passes"],
  ["pnpm --filter web format && make fmt lint test", "passes"],
  ["./gradlew spotlessApply; mvn -q spotless:apply; cargo clippy --fix", "passes"],
  ["make format generate", "blocks"],
  ["npm run generate -- format", "blocks"],
  ["echo x = 2 > a.py && black .", "blocks"],
  ["sed -i s/1/2/ a.py && black .", "blocks"],
  ["make generate && make format", "blocks"],
])("after a run, `%s` %s the stop", ([command, verdict]) =>
  play({ files: { "far/old.sh": "x=1" } }, async (session) => {
    await session.write("a.py", "x=1");
    await session.shell("python3 a.py");
    await session.shell(command, () => session.put({ "a.py": "x = 2\n", "far/old.sh": "x=1\n" }));
    await session.stop()[verdict]();
  })(),
);

test(
  "a script that is named like a tool counts for what it starts",
  play(
    { files: { "package.json": { scripts: { jest: "jest b.test.js" } }, "b.test.js": "" } },
    async (session) => {
      await session.write("a.js", "1");
      await session.shell("yarn jest; bun run jest");
      await session.stop().blocks("a.js");
      await session.shell("pnpm exec jest");
      await session.stop().passes();
    },
  ),
);

test(
  "a formatter does not stand in for a run",
  play({}, async (session) => {
    await session.write("a.py", "x=1");
    await session.shell("black a.py", () => session.put({ "a.py": "x = 1\n" }));
    await session.stop().blocks("a.py");
  }),
);

test.for([
  [
    "examples/start.py",
    { "pyproject.toml": "[tool.pytest.ini_options]", "tests/test_a.py": "" },
    "python3 examples/start.py",
  ],
  [
    "e2e/test_b.py",
    { "pyproject.toml": "[tool.pytest.ini_options]", "tests/test_a.py": "" },
    "python3 -m pytest e2e/test_b.py",
  ],
  [
    "src/a.test.ts",
    { "package.json": {}, "bun.lock": "", "b.spec.ts": "import 'vitest'" },
    "bun test ./src/a.test.ts",
  ],
  ["src/a.tsx", { "package.json": {}, "bun.lock": "" }, "bun src/a.tsx"],
])("what is offered for %s really loads it", ([path, files, command]) =>
  play({ files }, async (session) => {
    await session.write(path, "x = 1");
    await session.stop().blocks(`\n  ${command}\n`);
  })(),
);

const formatter = defineMode({
  name: "formatter",
  description: "Rewrites a file at the stop.",
  stage: "fix",
  hooks: { stop: (_, { root }) => writeFileSync(join(root, "a.py"), "x = 1\n") },
});

test(
  "nor does a formatter's hook, or the user",
  play({ modes: [proof, formatter] }, async (session) => {
    await session.write("a.py", "x=1");
    await session.write("b.py", "x=1");
    await session.shell("pytest");
    session.put({ "b.py": "mine", "c.py": "mine" });
    await session.stop().passes();
  }),
);

test(
  "an old copy that is moved back is a change",
  play({ files: { "a.bak": "old" } }, async (session) => {
    await session.write("a.py", "new");
    await session.shell("pytest");
    await session.shell("mv a.bak a.py", () =>
      renameSync(join(session.root, "a.bak"), join(session.root, "a.py")),
    );
    await session.stop().blocks("a.py");
  }),
);

test(
  "a stale build does not run the source",
  play({ files: { ".gitignore": "dist", "dist/cli.js": "old" } }, async (session) => {
    session.put({});
    await session.write("src/cli.ts", "new");
    await session.shell("node dist/cli.js");
    await session.stop().blocks("src/cli.ts");
    await session.shell("tsc && node dist/cli.js", () => session.put({ "dist/cli.js": "new" }));
    await session.stop().passes();
  }),
);

test(
  "a failed run counts, and the user is told unless a later one passed",
  play({}, async (session) => {
    await session.write("a.py", "1");
    await session.write("b.py", "1");
    await session.shell("pytest", fails);
    await session.shell("python b.py");
    expect((await session.stop().warns("failed", "a.py (pytest)")).warning).not.toContain("b.py");
  }),
);

test(
  "what nobody can run needs no run",
  play(
    { files: { "old.py": "1", "same.py": "1" }, options: { proof: { ignore: "migrations/**" } } },
    async (session) => {
      for (const path of ["a.d.ts", "vite.config.ts", ".eslintrc.cjs", "data.json", "migrations/1.py"])
        await session.write(path, "x");
      await session.write("pkg/__init__.py", "\n");
      await session.write("same.py", "2");
      await session.write("same.py", "1");
      await session.shell("rm old.py", () => rmSync(join(session.root, "old.py")));
      await session.stop().passes();
    },
  ),
);

test(
  "an agent answers for its own code, and the gate lets go",
  play({ git: false }, async (session) => {
    const [writer, reader] = [session.agent("writer"), session.agent("reader")];
    await writer.start();
    await reader.start();
    await writer.write("a.py", "1");
    await reader.stop().passes();
    await session.stop().passes();
    for (const _ of [1, 2, 3]) await writer.stop().blocks("a.py");
    await writer.stop().warns("a.py");
    await session.stop().passes();
  }),
);

test(
  "a run holds across an interrupt, and so does the lack of one",
  play({}, async (session) => {
    await session.write("a.py", "1");
    await session.write("b.py", "1");
    await session.shell("python a.py");
    await session.prompt("Go on.");
    expect((await session.stop().blocks("b.py")).reason).not.toContain("a.py");
  }),
);

test(
  "a run's arguments are not stored",
  play({}, async (session) => {
    await session.write("a.py", "1");
    await session.shell("TOKEN=hunter2 python a.py --password hunter2 && pytest --password hunter2");
    const state = join(session.root, ".nerviz/state");
    const files = readdirSync(state, { recursive: true }).map((name) => join(state, name));
    const stored = files
      .flatMap((file) => (statSync(file).isFile() ? readFileSync(file, "utf8") : []))
      .join();
    expect(stored).toContain('"runner":"pytest"');
    expect(stored).not.toContain("hunter2");
  }),
);
