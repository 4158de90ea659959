import { scenario } from "@nerviz/testing";
import { describe, test } from "vitest";
import guard from "../index.js";

const project = { modes: [guard], files: { "src/a.ts": "1" } };

describe.each([
  [
    "force-push",
    "blocks",
    [
      "git push -f",
      "git push origin +x:y",
      "git push --mirror",
      "git -c alias.p=push p -uf",
      "git -c remote.origin.push=+main push",
      "nice sh -c 'git -C . push -f'",
    ],
  ],
  ["force-with-lease", "blocks", ["git push --force-w origin x", "git-push --force-with-lease=main:1a2b"]],
  [
    "delete-remote-branch",
    "blocks",
    ["git push origin :old", "git push --del origin old", "git push --prune origin"],
  ],
  [
    "skip-git-hooks",
    "blocks",
    [
      "git commit -nm x",
      "git push --no-verify",
      "git merge --no-verify x",
      "HUSKY=0 git commit -m x",
      "git -c core.hooksPath=/dev/null commit -m x",
      "git config core.hooksPath /dev/null",
    ],
  ],
  [
    "wipe",
    "blocks",
    [
      "rm -rf /",
      "rm -rf ~",
      "rm -rf ~/*",
      "rm -rf ..",
      "rm -r .",
      "rm -rf *",
      "cd src && rm -rf ../.git",
      "find . -delete",
      "ssh host 'sudo rm -rf ~/'",
    ],
  ],
])("%s", (id, verdict, commands) => {
  test(
    verdict,
    scenario(project, async (session) => {
      for (const command of commands) await session.shell(command)[verdict](`[${id}]`);
    }),
  );
  test(
    "can be switched off",
    scenario(
      {
        ...project,
        options: { guard: { rules: { [id]: "off", "self-protection": "off", "discard-work": "off" } } },
      },
      async (session) => {
        for (const command of commands) await session.shell(command).passes();
      },
    ),
  );
});

test(
  "look-alikes pass",
  scenario(project, async (session) => {
    for (const command of [
      "git push --force-if-includes origin main",
      "git push --dry-run --force",
      "git push origin main:main -o ci.skip",
      "git commit -m -n",
      "git commit -m 'use --no-verify' --no-edit",
      "git merge -n feature",
      "git config core.hooksPath .husky",
      "git checkout main",
      "git checkout -b src",
      "git checkout --theirs src/a.ts",
      "git restore --staged src",
      "git stash push -m drop",
      "git clean -fn",
      "git reset --soft @~",
      "rm -rf dist src .git/index.lock",
      "find . -name '*.pyc' -delete",
      "echo 'rm -rf /'",
    ]) {
      await session.shell(command).passes();
    }
  }),
);

test(
  "a lease follows force-push, unless it is set",
  scenario({ ...project, options: { guard: { rules: { "force-push": "ask" } } } }, async (session) => {
    await session.shell("git push --force-with-lease").asks("[force-with-lease]");
  }),
);

test(
  "a local merge does not reach a protected branch by a push",
  scenario({ ...project, options: { guard: { branches: ["main"] } } }, async (session) => {
    session.git("switch", "-c", "topic");
    session.git("commit", "--allow-empty", "-m", "work");
    await session.shell("git switch main && git merge topic && git push").blocks("`main`", "pull request");
    await session.shell("git switch main && git merge --ff-only origin/main && git push").passes();
    await session.shell("git merge main && git push").passes();
    session.git("switch", "main");
    await session.shell("git merge topic", () => session.git("merge", "topic")).passes();
    await session.shell("git push origin main").blocks("`main`");
    await session.shell("git push origin topic").passes();
  }),
);

const classes = {
  readers: { agents: ["reviewer"], writeAllow: [] },
  ops: { skills: ["publish"], writeAllow: [] },
  executor: { agents: ["developer"], writeAllow: ["src/**"] },
};
test(
  "a read-only agent changes no file through git, and an actor with a territory may add a worktree",
  scenario({ ...project, classes }, async (session) => {
    const [reviewer, developer] = [session.agent("reviewer"), session.agent("developer")];
    await reviewer.start();
    for (const command of [
      "git stash",
      "git switch x",
      "git checkout HEAD~1",
      "git pull",
      "git bisect start",
    ])
      await reviewer.shell(command).blocks("read-only");
    await reviewer
      .shell("git stash list; git fetch; git show HEAD:src/a.ts; git -C /tmp/clone pull")
      .passes();
    await developer.start();
    await developer.shell("git worktree add .worktrees/x -b x").passes();
    await session.prompt("/publish");
    await session.shell("git switch -c x && git pull").passes();
  }),
);

test(
  "a line that Bash would reject goes back to the model",
  scenario(project, (session) => session.shell("ls app/(public)/").blocks("Bash would reject", "quotes")),
);

test(
  "a merge into a protected branch is sent to a pull request, and not to a new branch",
  scenario({ ...project, options: { guard: { branches: ["main"] } } }, async (session) => {
    await session.shell("git merge --no-ff feature").blocks("no commit on `main`", "pull request");
  }),
);
