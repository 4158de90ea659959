import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";
import { analyzeNow } from "./analyze.js";
import type { Analysis, Surroundings, Write } from "./types.js";

const FILES = {
  ".git/config": "",
  ".env": "",
  "README.md": "",
  "src/a.ts": "",
  "src/b.ts": "",
  "src/lib/c.ts": "",
  "docs/guide.md": "",
};

interface Fixture {
  readonly root: string;
  /** The command is only ever analysed, never run. */
  readonly look: (command: string) => Analysis;
  /** The writes in short, then `?` for each unknown and `!` for a problem. */
  readonly effects: (command: string) => string;
  readonly reads: (command: string) => string;
  readonly programs: (command: string) => string;
}

/** For tests: a small project on the real disk, removed when the test file is done. */
export function fixture(
  extra: Record<string, string> = {},
  dialect: Surroundings["dialect"] = "bash",
): Fixture {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "nerviz-shell-"))).replaceAll("\\", "/");
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  for (const [path, text] of Object.entries({ ...FILES, ...extra })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const short = (path: string): string => (path === root ? "." : path.replace(`${root}/`, ""));
  const describe = ({ kind, path, names, from, moved, append }: Write): string =>
    `${moved ? "move" : append ? "append" : kind} ${short(path)}${names ? ` [${names}]` : ""}${from ? ` < ${short(from)}` : ""}`;
  const look = (command: string): Analysis =>
    analyzeNow(command, {
      dialect,
      cwd: root,
      home: `${root}/home`,
      env: { TMPDIR: "/temp", TEMP: "/temp", EDITOR: "vi" },
    });
  return {
    root,
    look,
    effects: (command) => {
      const { writes, unknown, problem } = look(command);
      return [...writes.map(describe), ...unknown.map(() => "?"), ...(problem ? ["!"] : [])].join("; ");
    },
    reads: (command) =>
      look(command)
        .reads.map(({ path, copiedTo }) => short(path) + (copiedTo ? ` > ${short(copiedTo)}` : ""))
        .join("; "),
    programs: (command) =>
      look(command)
        .programs.map(({ name }) => name)
        .join(" "),
  };
}
