import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

const PATH_WITHOUT_CLIENT = process.env.PATH.split(delimiter)
  .filter((folder) => !existsSync(join(folder, "claude")) || existsSync(join(folder, "node")))
  .join(delimiter);

/** A scratch git project with Nerviz installed, removed when the test ends. */
export function scratch(files = {}) {
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), "nerviz é ")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  const run = (program, args, options = {}) => {
    // Neither the settings of whoever runs the tests, nor their own client.
    const own = {
      CLAUDE_CONFIG_DIR: join(root, "home/.claude"),
      XDG_CONFIG_HOME: join(root, "home/.config"),
      GITHUB_ACTIONS: "",
      PATH: PATH_WITHOUT_CLIENT,
    };
    const env = { ...process.env, ...own, ...options.env };
    const { status, stdout, stderr } = spawnSync(program, args, {
      cwd: root,
      encoding: "utf8",
      ...options,
      env,
    });
    return { status, stdout, stderr };
  };
  const project = {
    root,
    run,
    nerviz: (...args) => project.nervizWith({}, ...args),
    nervizWith: (options, ...args) =>
      run(process.execPath, [resolve("apps/cli/bin/nerviz.js"), ...args], options),
    hook: (input) => run(process.execPath, [join(root, ".claude/hooks/nerviz.cjs")], { input }),
    git: (...args) =>
      run("git", [
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.com",
        "-c",
        "commit.gpgsign=false",
        ...args,
      ]),
    commit(more = {}, message = "More") {
      project.put(more);
      project.git("add", "--all");
      return project.git("commit", "--allow-empty", "--message", message);
    },
    read: (name) => readFileSync(join(root, name), "utf8"),
    remove: (name) => rmSync(join(root, name), { recursive: true }),
    put(more) {
      for (const [name, content] of Object.entries(more)) {
        mkdirSync(dirname(join(root, name)), { recursive: true });
        writeFileSync(join(root, name), typeof content === "string" ? content : JSON.stringify(content));
      }
    },
  };
  project.put({ "package.json": {}, ".gitignore": "node_modules", ...files });
  symlinkSync(resolve("node_modules"), join(root, "node_modules"), "junction");
  run("git", ["init", "--quiet", "--initial-branch=main"]);
  return project;
}
