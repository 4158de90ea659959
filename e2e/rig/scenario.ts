import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Config } from "@nerviz/core";
import type { TestContext } from "vitest";
import { type Files, writeFiles } from "../../packages/testing/src/files.js";
import { type Conversation, type Played, play } from "./conversation.js";
import { whyClientCannotRun } from "./isolation.js";
import { skipBecause } from "./needs.js";
import { commitAll, run, scratchFolder } from "./scratch.js";

const CLI = fileURLToPath(new URL("../../apps/cli/bin/nerviz.js", import.meta.url));

/** Of every story whose config names none. */
const TRANSPORT = process.env.NERVIZ_TEST_TRANSPORT;

export interface Setup {
  /** Saved as nerviz.config.json. */
  readonly config: Config;
  readonly files?: Files;
}

export interface Project {
  readonly root: string;
  /** One session of the real client, started in the root or in a folder of it. */
  play(conversation: Conversation, folder?: string): Promise<Played>;
  has(path: string): boolean;
  read(path: string): string;
  /** Changes files as the user's editor would. */
  put(files: Files): void;
}

/** A test body. It gives `test` a git project in which `nerviz build` has run, and removes it afterwards. */
export function scenario(
  { config, files }: Setup,
  test: (project: Project) => Promise<unknown>,
): (context: TestContext) => Promise<void> {
  return async (context) => {
    const obstacle = whyClientCannotRun();
    if (obstacle) skipBecause(context, obstacle);

    const base = scratchFolder(context);
    const sandbox = {
      root: join(base, "my project"),
      home: join(base, "home"),
      temp: join(base, "temp"),
    };
    const { root, home, temp } = sandbox;
    for (const folder of [root, home, temp]) mkdirSync(folder);
    writeFiles(root, { "nerviz.config.json": { transport: TRANSPORT, ...config }, ...files });
    run(root, "git", "init", "--initial-branch=main", "--template=");
    run(root, process.execPath, CLI, "build", "--no-vendor");
    commitAll(root);

    let sessions = 0;
    await test({
      root,
      play: (conversation, folder = ".") =>
        play(
          { ...sandbox, root: join(root, folder), socket: join(base, `api${sessions++}.sock`) },
          conversation,
          context.signal,
        ),
      has: (path) => existsSync(join(root, path)),
      read: (path) => readFileSync(join(root, path), "utf8"),
      put: (changed) => writeFiles(root, changed),
    });
  };
}

export function skillFile(name: string, text = "Do the work.", frontmatter = ""): Files {
  return { [`.claude/skills/${name}/SKILL.md`]: `---\ndescription: A skill\n${frontmatter}\n---\n${text}\n` };
}

export function agentFile(name: string): Files {
  return { [`.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: An agent\n---\nDo the work.\n` };
}
