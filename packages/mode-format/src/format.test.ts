import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scenario } from "@nerviz/testing";
import { describe, expect, test } from "vitest";
import { CRATE, GO_MODULE, linkPackages, needs } from "../../toolchains/test/projects.js";
import format from "./index.js";

const UPPER = `const fs = require("fs");
for (const file of process.argv.slice(2)) fs.writeFileSync(file, fs.readFileSync(file, "utf8").toUpperCase());`;
const upper = { files: "**/*.txt", run: ["node", "upper.cjs", "{files}"] };
const withOptions = (options, files = {}) => ({
  modes: [format],
  options: { format: options },
  files: { "upper.cjs": UPPER, "other.txt": "low", ".gitignore": "node_modules\nout", ...files },
});
const configured = withOptions({ commands: [upper] });
const read = ({ root }, path) => readFileSync(join(root, path), "utf8");

describe("a real formatter rewrites the touched file, and no other", () => {
  const rust = { ...CRATE, "src/other.rs": "fn  b(){}" };
  test.for([
    ["Biome", undefined, { "biome.json": {} }, "-a b.ts", "let  a=1", "let a = 1;\n"],
    ["Prettier", undefined, { ".prettierrc": "semi: false" }, "app/[id]/a.ts", "let  a=1;", "let a = 1\n"],
    ["ruff", "ruff", { "ruff.toml": "" }, "a.py", "a  =  'x'", 'a = "x"\n'],
    ["black", "black", { "pyproject.toml": "[tool.black]" }, "a.py", "a  =  'x'", 'a = "x"\n'],
    ["gofmt", "gofmt", GO_MODULE, "a.go", "package  a", "package a\n"],
    ["rustfmt", "rustfmt", rust, "src/main.rs", "mod other;async fn  a(){}", "mod other;\nasync fn a() {}\n"],
  ])("%s", ([, program, files, path, messy, tidy], context) => {
    if (program) needs(context, program);
    return scenario(withOptions({}, files), async (session) => {
      linkPackages(session.root);
      await session.write(path, messy).notes(path);
      expect(read(session, path)).toBe(tidy);
      expect(session.git("status", "--porcelain", "-z", "-uall")).toBe(`?? ${path}\0`);
    })();
  });
});

test(
  "what the formatter ignores, and what is not UTF-8, stays as it is",
  scenario(withOptions({}, { ".prettierrc": "", ".prettierignore": "vendor" }), async (session) => {
    linkPackages(session.root);
    await session.write("vendor/a.js", "let  a").passes();
    const wide = Buffer.from("\uFEFF*  é", "utf16le");
    await session.shell("sed -i s/a/b/ a.md", () => session.put({ "a.md": wide })).passes();
    expect(read(session, "vendor/a.js")).toBe("let  a");
    expect(readFileSync(join(session.root, "a.md"))).toEqual(wide);
  }),
);

test(
  "the model is told only when the file changed",
  scenario(configured, async (session) => {
    await session.write("a $(b).txt", "abc").notes("a $(b).txt", "Read it again");
    expect([read(session, "a $(b).txt"), read(session, "other.txt")]).toEqual(["ABC", "low"]);
    expect((await session.write("c.txt", "ABC").passes()).note).toBe("");
  }),
);

test(
  "the shell's edits are formatted; its copies, its output and what it has committed are not",
  scenario(configured, async (session) => {
    const after = async (command, path, then = () => {}) => {
      const effect = () => [session.put({ [path]: "low" }), then()];
      await session.shell(command, effect).passes();
      return read(session, path);
    };
    expect(await after("cat > a.txt <<EOF\nlow\nEOF", "a.txt")).toBe("LOW");
    expect(await after("cp other.txt b.txt", "b.txt")).toBe("low");
    expect(await after("touch other.txt", "other.txt")).toBe("low");
    expect(await after("echo low > out/c.txt", "out/c.txt")).toBe("low");
    expect(await after("echo low > d.txt; git add d.txt", "d.txt", () => session.git("add", "d.txt"))).toBe(
      "low",
    );
  }),
);

test(
  "a linked worktree is formatted in its own place",
  scenario(configured, async (session) => {
    session.git("worktree", "add", "--quiet", ".claude/worktrees/w");
    await session.write(".claude/worktrees/w/other.txt", "new").notes("other.txt");
    expect([read(session, ".claude/worktrees/w/other.txt"), read(session, "other.txt")]).toEqual([
      "NEW",
      "low",
    ]);
  }),
);

test.each([
  ["missing", {}, ["Biome could not be started", "Install it"]],
  [
    "failing",
    { commands: [{ run: ["node", "-e", "console.error('bad syntax'); process.exit(2)"] }] },
    ["a.ts", "bad syntax"],
  ],
])("a %s formatter never blocks, and is reported once", (_, options, words) =>
  scenario(withOptions(options, { "biome.json": {} }), async (session) => {
    await session.write("a.ts", "a").warns(...words);
    await session.write("b.ts", "b").passes();
  })(),
);

test(
  "a formatter that hangs is ended",
  scenario(
    withOptions({ timeoutSeconds: 2, commands: [{ run: ["node", "-e", "setInterval(() => {}, 9)"] }] }),
    (session) => session.write("a.ts", "a").warns("took too long"),
  ),
);

test(
  "at the stop it formats the agent's files, and not the user's",
  scenario(withOptions({ commands: [{ ...upper, on: "stop" }] }), async (session) => {
    await session.prompt("Go.");
    await session.write("a.txt", "abc").passes();
    session.put({ "mine.txt": "abc" });
    expect(read(session, "a.txt")).toBe("abc");
    await session.stop().passes();
    expect([read(session, "a.txt"), read(session, "mine.txt")]).toEqual(["ABC", "abc"]);
  }),
);

test.each([
  [{ run: "prettier --write" }, "no shell"],
  [{ run: [] }, "must name a program"],
  [{ run: ["fmt", "--in={files}"] }, "a word of its own"],
  [{ run: "fmt", on: "commit" }, "stop"],
])("%j is refused in the config", async (rule, words) => {
  await expect(scenario(withOptions({ commands: [rule] }), async () => {})()).rejects.toThrow(words);
});

test(
  "nerviz format takes paths from where the user stands",
  scenario(
    withOptions({ commands: [upper] }, { "docs/a.txt": "a", "docs/b.txt": "B" }),
    async (session, commands) => {
      const report = await commands.run("format", { operands: ["."], cwd: "docs" });
      expect(report).toMatchObject({ text: "docs/a.txt\nChanged 1 of 2 files.", failed: false });
      expect(read(session, "other.txt")).toBe("low");
      expect(await commands.doctor("format")).toMatchObject([{ status: "pass" }]);
    },
  ),
);

test(
  "the command fails, and the doctor warns, while the formatter is not installed",
  scenario(withOptions({}, { "biome.json": {} }), async (_, commands) => {
    expect(await commands.run("format")).toMatchObject({ failed: true });
    expect(await commands.doctor("format")).toMatchObject([
      { status: "warn", text: "Biome is not installed." },
    ]);
  }),
);

test(
  "Prettier keeps to the files and flags of the project's script, and leaves a conflict alone",
  scenario(
    withOptions({}, { "package.json": { scripts: { format: "prettier --write --no-semi src" } } }),
    async (session) => {
      linkPackages(session.root);
      const conflict = "<<<<<<< ours\n*  a\n=======\n*  b\n>>>>>>> theirs\n";
      const files = { "src/a.ts": "let  a=1;", "chart/a.yaml": "a:   1\n", "src/notes.md": conflict };
      for (const [path, text] of Object.entries(files)) await session.write(path, text);
      expect(Object.keys(files).map((path) => read(session, path))).toEqual([
        "let a = 1\n",
        "a:   1\n",
        conflict,
      ]);
    },
  ),
);
