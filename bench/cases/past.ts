import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "@nerviz/core";
import type { Case } from "../case.js";
import { Project } from "../project.js";

const CLI = "node_modules/nerviz/dist/cli/bin/nerviz.js";
const CONFIG: Config = {
  modes: {
    guard: { deny: [{ run: "npm install" }], protect: [{ files: "db/**" }] },
    check: {
      boundaries: [{ in: "src/*/domain/**", forbid: "src/*/infra/**" }],
      patterns: [{ in: "src/**", forbid: "process\\.env", where: "code" }],
    },
    require: { together: [{ when: "api/**", also: "docs/**" }], commitMessage: { pattern: "^Change" } },
    schema: {},
    tests: {},
  },
};

const source = (seed: number): string =>
  `import { b } from "./f1.js";\n${Array.from({ length: 100 }, (_, line) => `export const v${line} = b(${line === seed % 100 ? seed : 0});\n`).join("")}`;
const pathOf = (index: number): string => `src/m${Math.floor(index / 50)}/domain/f${index % 50}.ts`;

/** Each entry is one commit's files. */
function commit({ root }: Project, commits: readonly (readonly [path: string, text: string][])[]): void {
  const git = (input: string, ...args: string[]): string =>
    execFileSync("git", args, { cwd: root, input, encoding: "utf8" }).trim();
  const data = (text: string): string => `data ${text.length}\n${text}\n`;
  const [ref, head] = [git("", "symbolic-ref", "HEAD"), git("", "rev-parse", "HEAD")];
  const stream = commits.map(
    (files, index) =>
      `commit ${ref}\ncommitter bench <bench@example.com> ${index} +0000\n${data("Change")}${index === 0 ? `from ${head}\n` : ""}${files.map(([path, text]) => `M 644 inline ${path}\n${data(text)}`).join("")}`,
  );
  git(stream.join("\n"), "fast-import", "--quiet");
  git("", "reset", "--hard", "--quiet");
}

function ofCommits(folder: string): Case {
  const project = new Project(join(folder, "history"), CONFIG);
  commit(
    project,
    Array.from({ length: 1000 }, (_, n) =>
      [0, 1, 2, 3, 4].map((file) => [pathOf((n * 5 + file) % 500), source(n)]),
    ),
  );
  return {
    name: "replay of 1,000 commits of five files",
    subject: { args: [CLI, "replay", "--commits", "1000"], cwd: project.root, prints: true, maxRounds: 3 },
    maxMs: 60_000,
  };
}

function ofCalls(folder: string): Case {
  const { root } = new Project(join(folder, "recorded"), CONFIG);
  const file = join(folder, "recording.jsonl");
  for (let n = 0; n < 100_000; n++) {
    const file_path = join(root, pathOf(n % 500));
    const call = [
      { name: "Read", input: { file_path } },
      { name: "Bash", input: { command: `grep -n v${n} src/a.ts | head -5 && git status --short` } },
      { name: "Edit", input: { file_path, old_string: "b(0)", new_string: `b(${n})` } },
      { name: "Bash", input: { command: `npm test -- f${n}` } },
    ][n % 4];
    appendFileSync(
      file,
      `${JSON.stringify({ type: "assistant", cwd: root, message: { content: [{ type: "tool_use", id: `call${n}`, ...call }] } })}\n`,
    );
  }
  return {
    name: "replay of 100,000 calls",
    subject: { args: [CLI, "replay", "--transcripts", file], cwd: root, prints: true, maxRounds: 3 },
    maxMs: 60_000,
    maxMb: 200,
  };
}

function ofDiff(count: number, folder: string): Case {
  const project = new Project(join(folder, `diff-${count}`), CONFIG);
  commit(project, [
    Array.from({ length: count }, (_, n) => [pathOf(n), "export const b = 1;\n"]),
    Array.from({ length: 10 }, (_, n) => [pathOf(n), source(n)]),
  ]);
  return {
    name: `ci on ten files among ${count.toLocaleString("en")}`,
    subject: { args: [CLI, "ci", "--base", "HEAD~"], cwd: project.root, prints: true, maxRounds: 10 },
  };
}

export function casesIn(folder: string): Case[] {
  const [small, large] = [ofDiff(1000, folder), ofDiff(100_000, folder)];
  const { cwd } = large.subject;
  return [
    ofCommits(folder),
    ofCalls(folder),
    small,
    large,
    {
      name: "git diff-index there, which it asks once",
      subject: { program: "git", args: ["diff-index", "HEAD~"], cwd, prints: true, maxRounds: 10 },
    },
  ];
}
