import { renameSync } from "node:fs";
import { scenario } from "@nerviz/testing";
import { test } from "vitest";
import guard from "../index.js";

const files = {
  ".gitignore": "dist\n.env\n*.db\n.worktrees\n",
  ".env.example": "KEY=\n",
  "src/a.ts": "a\n",
  "src/b.ts": "b\n",
};
const play = (steps) => scenario({ modes: [guard], files }, steps);
const asks = async (session, what, commands) => {
  for (const command of commands) await session.shell(command).asks("[discard-work]", what);
};

test(
  "the user's edit and new file are not lost, by git or by the shell",
  play(async (session) => {
    session.put({ "src/a.ts": "mine\n", "notes/plan é.md": "only copy\n" });
    await session.prompt("Go.");
    await asks(session, "src/a.ts (uncommitted changes)", [
      "git reset --hard",
      "git checkout src",
      "git restore -SW .",
      "git switch -f main",
      "git rm -f src/a.ts",
      "git stash && git stash drop",
      "rm src/*",
      "echo x > src/a.ts",
      "mv src/b.ts src/a.ts",
      "find . -name '*.ts' -delete",
    ]);
    await asks(session, "notes/plan é.md (never committed)", [
      "git clean -fd",
      "rm -r notes",
      "rsync -a --delete src/ notes",
    ]);
    await session.shell('cd "$X" && git checkout .').asks("cannot look at");
    for (const command of [
      "git restore src/b.ts; git rm src/a.ts; git clean -f; rm src/b.ts",
      "git stash -u && git reset --hard && git clean -fd",
      "git add -A && git commit -m x && rm -r notes",
      "cp -r notes /tmp/kept && rm -r notes",
      "sed -i s/a/b/ src/a.ts; echo x >> src/a.ts; sort src/a.ts > /tmp/a && mv /tmp/a src/a.ts",
      "find . -name '*.pyc' -delete; find . -empty -delete; mv notes docs; trash src",
    ])
      await session.shell(command).passes();
  }),
);

test(
  "output and caches go freely, but not what git ignores because it is private",
  play(async (session) => {
    const home = { "../home/Documents/tax.pdf": "x", "../home/.cache/a/b": "x" };
    session.put({
      ...home,
      "dist/a.md": "x",
      "run.log": "x",
      "shop.db": "x",
      ".env": "KEY=k8s0Fq2x\n",
      "api/.env": "KEY=\n",
    });
    session.put({ "api/.env.example": "KEY=\n" });
    await session.prompt("Go.");
    await session.shell("rm -rf dist run.log ~/.cache/a /tmp/x; cp api/.env.example api/.env").passes();
    await asks(session, "tax.pdf", ["rm -rf ~/Documents"]);
    await asks(session, "shop.db", ["rm shop.db", "git clean -fX"]);
    await asks(session, ".env", ["rm .env", "cp .env.example .env"]);
    await session.write(".env", "PORT=1\n").asks(".env");
    await session.write(".env", "KEY=k8s0Fq2x\nPORT=1\n").passes();
  }),
);

test(
  "the agent's own work is its to drop, until someone else has a part in it",
  play(async (session) => {
    session.put({ "src/b.ts": "mine\n", "idea.txt": "mine\n" });
    await session.prompt("Go.");
    for (const path of ["src/a.ts", "src/b.ts", "try.js", "edited.js", ".env"])
      await session.write(path, "KEY=1\n").passes();
    await session.shell("mv idea.txt old.txt", () =>
      renameSync(`${session.root}/idea.txt`, `${session.root}/old.txt`),
    );
    await session.shell("git restore src/a.ts; rm try.js .env").passes();
    await asks(session, "", ["git restore src/b.ts", "rm old.txt"]);
    await session.stop().passes();
    session.put({ "edited.js": "the user's\n" });
    await session.prompt("Tidy up.");
    await session.shell("rm try.js; echo x > src/a.ts").passes();
    await asks(session, "", ["git restore src/a.ts", "rm edited.js"]);
  }),
);

test(
  "a branch, a stash and a worktree go once all that they hold is elsewhere",
  play(async (session) => {
    for (const name of ["open", "squashed"]) {
      session.git("switch", "-c", name, "main");
      session.put({ [`${name}.txt`]: name });
      session.git("add", "-A");
      session.git("commit", "-m", name);
    }
    session.git("switch", "main");
    session.git("merge", "--squash", "squashed");
    session.git("commit", "-m", "squash");
    session.git("worktree", "add", ".worktrees/t");
    session.put({ "src/a.ts": "stashed\n" });
    session.git("stash");
    await session.prompt("Go.");
    await asks(session, "1 unmerged commit on `open`", ["git branch -D open"]);
    await asks(session, "stash@{0}", ["git stash drop", "git stash clear"]);
    await session.shell("git branch -D squashed; git worktree remove -f t; rm -rf .worktrees/t").passes();
    session.git("stash", "apply");
    await session.shell("git stash drop").passes();
    session.put({ ".worktrees/t/new.txt": "x" });
    await asks(session, "new.txt", ["git worktree remove -f .worktrees/t", "rm -rf .worktrees"]);
    session.git("commit", "-am", "local");
    await session.prompt("Go on.");
    await asks(session, "1 unpushed commit", ["git reset --hard HEAD~1"]);
  }),
);

test(
  "a reset is judged on the branch that the line has switched to",
  play(async (session) => {
    session.git("branch", "side");
    session.put({ "src/a.ts": "only here\n" });
    session.git("commit", "-am", "Only on main");
    await session.prompt("Go.");
    await asks(session, "1 unpushed commit", ["git branch; git reset --hard side"]);
    for (const command of [
      "git branch saved && git reset --hard side",
      "git switch -c new && git reset --hard side",
      "git checkout -b new && git checkout main && git reset --hard side",
    ])
      await session.shell(command).passes();
    session.git("switch", "side");
    await asks(session, "1 unpushed commit", [
      "git checkout main && git reset --hard side",
      "git switch - && git reset --hard HEAD~1",
    ]);
    await session.shell("git checkout main && git reset --hard").passes();
  }),
);

test(
  "a folder of sources is no output for its name alone",
  play(async (session) => {
    session.put({
      "src/cache/lru.ts": "mine\n",
      "build/a.js": "x",
      "api/pom.xml": "",
      "api/target/a.jar": "x",
    });
    await session.prompt("Go.");
    await asks(session, "src/cache/lru.ts", ["rm -r src/cache", "git clean -fd", "rm src/cache/lru.ts"]);
    await session.shell("rm -rf build api/target").passes();
  }),
);

test(
  "a search for caches takes no history with it, whatever else the line deletes",
  play(async (session) => {
    session.git("remote", "add", "origin", "../nowhere.git");
    session.put({ "dist/a.js": "x", "src/__pycache__/a.pyc": "x" });
    await session.prompt("Go.");
    await session.shell("find . -name __pycache__ -type d -exec rm -rf {} + ; rm -rf dist").passes();
  }),
);
