import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { block, defineMode, warn } from "@nerviz/core";
import { scenario } from "@nerviz/testing";
import fc from "fast-check";
import { expect, test } from "vitest";

/** Lists its changes at each stop. It holds them while the answer says so. */
const lister = (name, more) => {
  const list = async ({ answer }, { changes, keepChanges }) => {
    const lines = await Promise.all(
      (await changes()).map(async ({ path, kind, authors, previous }) => {
        const who = [...new Set(authors.map(({ actor }) => actor.agent?.type ?? actor.class ?? "main"))];
        return `${path} ${kind} by ${who.join("+")} from ${JSON.stringify(await previous())}`;
      }),
    );
    if (answer === "keep") return keepChanges();
    return lines.length > 0 && (answer === `hold ${name}` ? block : warn)(lines.sort().join("\n"));
  };
  return defineMode({ name, description: name, hooks: { stop: list, agentStop: list }, ...more });
};
const files = { "a.txt": "a", "b.txt": "b", "sub/c.txt": "c", ".gitignore": "*.log" };
const project = { modes: [lister("list")], files, classes: { docs: { skills: "document" } } };
const listed = async (thread) => (await thread.stop()).warning.split("\n").filter(Boolean);
const commit = (session) => [session.git("add", "-A"), session.git("commit", "--allow-empty", "-m", "step")];

/** A branch `next` that changes a.txt and adds d.txt. */
function branch(session) {
  session.git("switch", "-c", "next");
  session.put({ "a.txt": "theirs", "d.txt": "d" });
  commit(session);
  session.git("switch", "main");
}

test(
  "what changes while a command only looks is the user's",
  scenario(project, async (session) => {
    await session.prompt("go");
    await session.shell("cd sub && git log | head -3; sleep 9", () => session.put({ "a.txt": "mine" }));
    await session.shell("./ls", () => session.put({ "b.txt": "new" }));
    expect(await listed(session)).toEqual(['b.txt modified by main from "b"']);
  }),
);

test(
  "a change is what differs from the turn's start, and has an author",
  scenario(project, async (session) => {
    session.put({ "a.txt": "mine", "b.txt": "mine", "notes.txt": "mine" });
    await session.prompt("/document");
    await session.shell("make", () => {
      session.put({ "a.txt": "again", "notes.txt": "mine", "new é.txt": "", "x.log": "" });
      rmSync(join(session.root, "sub"), { recursive: true });
    });
    await session.shell("git add -A", () => session.git("add", "-A"));
    expect(await listed(session)).toEqual([
      'a.txt modified by docs from "mine"',
      "new é.txt added by docs from undefined",
      'sub/c.txt deleted by docs from "c"',
    ]);
  }),
);

test(
  "what the user saves between calls, or after turning one down, is not a change",
  scenario(project, async (session) => {
    await session.prompt("Go.");
    session.put({ "a.txt": "mine" });
    await session.shell("ls");
    await session.send("PreToolUse", {
      tool_name: "Bash",
      tool_input: { command: "touch b.txt" },
      tool_use_id: "1",
    });
    session.put({ "b.txt": "mine" });
    expect(await listed(session)).toEqual([]);
    await session.prompt("Go.");
    expect(await listed(session)).toEqual([]);
  }),
);

test(
  "a commit hides nothing, and a failed command is an author too",
  scenario(project, async (session) => {
    session.put({ "b.txt": "mine" });
    await session.prompt("Go.");
    await session.shell("make", () => {
      session.put({ "a.txt": "new" });
      throw new Error("exit 1");
    });
    await session.shell("git commit -am step", () => commit(session));
    expect(await listed(session)).toEqual(['a.txt modified by main from "a"']);
  }),
);

test.for([
  ["git merge next", "merge next"],
  ["./sync.sh", "merge --no-ff -m merged next"],
  ["git rebase next", "rebase next"],
  ["git switch next", "switch next"],
  ["git merge --squash next", "merge --squash next"],
  ["git checkout next -- .", "checkout next -- ."],
  ["git cherry-pick next", "cherry-pick next"],
])("what `%s` brings is no change", ([command, args]) =>
  scenario(project, async (session) => {
    branch(session);
    await session.prompt("Go.");
    await session.shell(`${command} && make`, () => [
      session.git(...args.split(" ")),
      session.put({ "b.txt": "new" }),
    ]);
    expect(await listed(session)).toEqual(['b.txt modified by main from "b"']);
  })(),
);

test(
  "an edit after a pull is measured from what was pulled",
  scenario(project, async (session) => {
    branch(session);
    await session.prompt("Go.");
    await session.shell("git pull", () => session.git("merge", "next"));
    await session.write("a.txt", "new");
    await session.shell("git commit -am step", () => commit(session));
    expect(await listed(session)).toEqual(['a.txt modified by main from "theirs"']);
  }),
);

test(
  "a stash of the user's work is no change, coming or going",
  scenario(project, async (session) => {
    session.put({ "a.txt": "mine", "notes.txt": "mine" });
    await session.prompt("Go.");
    await session.shell("git stash -u", () => session.git("stash", "-u"));
    expect(await listed(session)).toEqual([]);
    await session.prompt("Go.");
    await session.shell("git stash pop", () => session.git("stash", "pop"));
    expect(await listed(session)).toEqual([]);
  }),
);

test(
  "a later edit does not hide a script's, and a named write clears a command that ran beside it",
  scenario(project, async (session) => {
    await session.prompt("Go.");
    const agent = session.agent("helper");
    await agent.start();
    await agent.shell("make", async () => {
      session.put({ "a.txt": "made" });
      await session.write("b.txt", "new");
    });
    session.put({});
    await session.write("a.txt", "new");
    expect(await listed(agent)).toEqual(['a.txt modified by helper from "a"']);
    expect(await listed(session)).toEqual([
      'a.txt modified by main from "a"',
      'b.txt modified by main from "b"',
    ]);
  }),
);

test(
  "each gate keeps its own list across prompts, until it passes or lets go",
  scenario(
    { ...project, modes: [lister("one"), lister("two")], options: { one: { maxBlocks: 1 } } },
    async (session) => {
      await session.prompt("/document");
      await session.write("a.txt", "1");
      await session.prompt("An interrupt.");
      await session.write("a.txt", "2");
      await session.stop("keep").passes();
      const both = 'a.txt modified by docs+main from "a"';
      expect(await session.stop("hold one")).toMatchObject({ reason: both, warning: both });
      await session.prompt("Another.");
      expect(await session.stop("hold one")).toMatchObject({ reason: both, warning: "" });
      await session.stop("hold one").warns("let the turn end");
      await session.prompt("A third.");
      await session.stop("hold one").passes();
    },
  ),
);

test(
  "a command that was interrupted is an author",
  scenario(project, async (session) => {
    await session.prompt("Go.");
    await session.send("PreToolUse", {
      tool_name: "Bash",
      tool_input: { command: "make" },
      tool_use_id: "1",
    });
    session.put({ "a.txt": "made" });
    await session.prompt("Stop that.");
    expect(await listed(session)).toEqual(['a.txt modified by main from "a"']);
  }),
);

test(
  "a worktree and a submodule have baselines of their own",
  scenario(project, async (session) => {
    session.git("worktree", "add", "../copy");
    session.git("-c", "protocol.file.allow=always", "submodule", "add", session.root, "lib");
    session.put({ "../copy/b.txt": "mine" });
    await session.prompt("Go.");
    await session.shell("cd ../copy && make", () => session.put({ "../copy/a.txt": "new" }));
    await session.write("lib/b.txt", "new");
    expect(await listed(session)).toEqual([
      'a.txt modified by main from "a"',
      'lib/b.txt modified by main from "b"',
    ]);
  }),
);

test(
  "without git, the changes are the named paths; before the first commit, all is seen",
  scenario({ ...project, git: false }, async (session) => {
    await session.prompt("Go.");
    await session.shell("make > a.txt", () => session.put({ "a.txt": "new", "b.txt": "new" }));
    await session.write("sub/c.txt", "c");
    expect(await listed(session)).toEqual(['a.txt modified by main from "a"']);
    session.git("init");
    await session.prompt("Go.");
    await session.shell("make", () => session.put({ "b.txt": "newer" }));
    expect(await listed(session)).toEqual(['b.txt modified by main from "new"']);
  }),
);

test(
  "a path that a mode owns is nobody's change",
  scenario({ ...project, modes: [lister("list", { owns: () => ["sub"] })] }, async (session) => {
    await session.prompt("Go.");
    await session.write("sub/c.txt", "new");
    expect(await listed(session)).toEqual([]);
  }),
);

test(
  "the state holds no credential, and git's index is not written",
  scenario(project, async (session) => {
    const line = `key = ${["ghp", "Zq81mXc04LkTr7VbN2sYd5HgE9uJw3PaF6oi"].join("_")}`;
    session.put({ "a.txt": `${line}\nold`, "b.txt": "b" });
    const index = () => statSync(join(session.root, ".git/index")).mtimeMs;
    const before = index();
    await session.prompt("Go.");
    await session.shell(`echo '${line}' >> a.txt`, () => session.put({ "a.txt": `${line}\nnew` }));
    expect(await listed(session)).toEqual([`a.txt modified by main from ${JSON.stringify(`${line}\nold`)}`]);
    const state = readdirSync(join(session.root, ".nerviz"), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
    expect(state.join()).not.toContain("Zq81mXc04");
    expect(index()).toBe(before);
  }),
);

test(
  "when git fails, the user is told once",
  scenario(project, async (session) => {
    session.put({ ".git/index": "damaged" });
    await session.prompt("Go.").warns("cannot follow which files change");
    await session.prompt("Go.").passes();
  }),
);

test("after any mix of steps, the list is the files that a call left different", async () => {
  const step = fc.record({
    by: fc.constantFrom("write", "script", "commit", "prompt"),
    path: fc.constantFrom("a.txt", "sub/c.txt", "new.txt"),
    text: fc.constantFrom("a", "c", "x"),
  });
  const play = (steps) =>
    scenario(project, async (session) => {
      const disk = { ...files };
      await session.prompt("Go.");
      for (const { by, path, text } of steps) {
        if (by === "prompt") await session.prompt("Go on.");
        if (by === "write") await session.write(path, text);
        if (by === "script") await session.shell("make", () => session.put({ [path]: text }));
        if (by === "commit") {
          await session.shell("git add -A; git commit", () => commit(session));
        }
        if (by === "write" || by === "script") disk[path] = text;
      }
      const expected = Object.keys(disk).filter((path) => disk[path] !== files[path]);
      expect((await listed(session)).map((line) => line.split(" ")[0])).toEqual(expected.sort());
    })();
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 7 }), play), { numRuns: 15 });
});

test(
  "a file that was committed as UTF-16 had the text that it showed",
  scenario({ ...project, files: { "a.txt": Buffer.from("\uFEFFé", "utf16le") } }, async (session) => {
    await session.prompt("go");
    await session.write("a.txt", "b");
    expect(await listed(session)).toEqual(['a.txt modified by main from "é"']);
  }),
);

test(
  "a script's change stays the agent's through a stash and its pop, and the user's stays theirs",
  scenario(project, async (session) => {
    await session.prompt("Go.");
    await session.shell("make", () => session.put({ "a.txt": "made" }));
    session.put({ "b.txt": "mine" });
    await session.shell("git stash", () => session.git("stash"));
    await session.shell("git stash pop", () => session.git("stash", "pop"));
    expect(await listed(session)).toEqual(['a.txt modified by main from "a"']);
  }),
);

test(
  "and through a commit and a rebase, which brings no change of its own",
  scenario(project, async (session) => {
    branch(session);
    await session.prompt("Go.");
    session.put({ "sub/c.txt": "mine" });
    await session.shell("make && git commit -am made && git rebase next", () => {
      session.put({ "b.txt": "made" });
      commit(session);
      session.git("rebase", "next");
    });
    expect(await listed(session)).toEqual(['b.txt modified by main from "b"']);
  }),
);

test.for([
  ["completed", ['a.txt modified by main from "a"']],
  ["killed", []],
  ["completed after a stop", []],
])("what changes while a command runs in the background, until it is %s", ([status, changes]) =>
  scenario(project, async (session) => {
    await session.prompt("Go.");
    const call = {
      tool_name: "Bash",
      tool_input: { command: "make", run_in_background: true },
      tool_use_id: "t1",
    };
    for (const event of ["PreToolUse", "PostToolUse"]) await session.send(event, call);
    if (status.endsWith("stop")) await session.stop();
    session.put({ "a.txt": "made" });
    const prompt = `<task-notification>\n<tool-use-id>t1</tool-use-id>\n<status>${status}</status>\n</task-notification>`;
    await session.send("UserPromptSubmit", { prompt });
    session.put({ "b.txt": "mine" });
    expect(await listed(session)).toEqual(changes);
  })(),
);

test.for([
  ["git merge next", ['a.txt modified by helper from "a"']],
  ["git pull", []],
])("an edit in a worktree is a change in the main checkout after %s", ([command, changes]) =>
  scenario(project, async (session) => {
    branch(session);
    session.git("worktree", "add", "--quiet", "-b", "side", "../side");
    await session.prompt("Go.");
    const helper = session.agent("helper");
    await helper.start();
    await helper.shell("echo theirs > ../side/a.txt", () => session.put({ "../side/a.txt": "theirs" }));
    await helper.stop("keep");
    session.git("worktree", "remove", "--force", "../side");
    await session.shell(command, () => session.git("merge", "next"));
    expect(await listed(session)).toEqual(changes);
  })(),
);
