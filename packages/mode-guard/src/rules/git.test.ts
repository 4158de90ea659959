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
      "git push --force-w origin x",
      "git push origin +x:y",
      "git push --mirror",
      "git -c alias.p=push p -uf",
      "git -c remote.origin.push=+main push",
      "nice sh -c 'git -C . push -f'",
    ],
  ],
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
    ],
  ],
  [
    "discard-work",
    "asks",
    [
      "git reset --hard @~",
      "git clean -fd",
      "git checkout -- src",
      "git checkout src/a.ts",
      "git checkout HEAD src/a.ts",
      'cd "$X" && git checkout .',
      "git submodule foreach --recursive git clean -xfd",
      "git checkout -f main",
      "git switch --discard-changes main",
      "git restore src",
      "git stash clear",
      "git branch -D x",
      "git worktree remove -f ../x",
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
      { ...project, options: { guard: { rules: { [id]: "off", "self-protection": "off" } } } },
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
  "a merge into a protected branch is sent to a pull request, and not to a new branch",
  scenario({ ...project, options: { guard: { branches: ["main"] } } }, async (session) => {
    await session.shell("git merge --no-ff feature").blocks("no commit on `main`", "pull request");
  }),
);
