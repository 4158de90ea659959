import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scenario } from "@nerviz/testing";
import { describe, expect, test } from "vitest";
import { answering, standIn, useMachine } from "../test/machine.js";
import compose from "./index.js";

const stack = (image = "postgres:16") => `services:\n  db:\n    image: ${image}\n    ports: ["5432:5432"]\n`;
const row = (Service, State, ExitCode = 0, more = {}) =>
  JSON.stringify({ Name: `shop-${Service}-1`, Project: "shop", Service, State, ExitCode, ...more });
const CRASHED = row("db", "exited", 1);
const TEST = { "src/test/DbTest.java": 'DockerImageName.parse("postgres:15")' };

/** The turn has begun, and Docker is a stand-in that knows no container. */
const turn =
  ({ files, options, git }, play) =>
  () => {
    const machine = useMachine();
    answering(machine);
    const setup = {
      modes: [compose],
      files: { "compose.yaml": stack(), ...files },
      options: { compose: { ...options } },
      git,
    };
    return scenario(setup, async (session, commands) => {
      await session.prompt("Go on.");
      await play(session, machine, commands);
    })();
  };

describe("which turns are checked", () => {
  test(
    "one that only looks or talks of docker runs no docker, and the user's own edit is no reason",
    turn({}, async (session, machine) => {
      const mark = join(machine.folder, "ran");
      standIn(machine, `: > '${mark}'`);
      await session.shell("echo docker compose up; grep docker compose.yaml");
      session.put({ "compose.yaml": stack("postgres:17") });
      await session.stop().passes();
      expect(existsSync(mark)).toBe(false);
      await session.write("a.txt");
      await session.stop().passes();
      expect(existsSync(mark)).toBe(true);
    }),
  );

  test.for(["docker compose up -d", "cd .. && sudo docker-compose up", "bash -c 'docker restart db'"])(
    "one that ran %s, and not the next",
    (command) =>
      turn({}, async (session, machine) => {
        answering(machine, { own: CRASHED });
        await session.shell(command);
        await session.stop().blocks("`db` exited with code 1");
        await session.prompt("What happened?");
        await session.stop().passes();
      })(),
  );

  test.for([
    ["docker compose stop", "pass"],
    ["docker compose -f compose.yaml stop -t 5 db", "pass"],
    ["docker compose stop && docker compose up -d web", "pass"],
    ["docker compose stop web", "block"],
    ["docker compose stop; docker-compose up -d", "block"],
    ["docker stop other", "block"],
  ])("an error code after %s: %s", ([command, verdict]) =>
    turn(
      { files: { "compose.yaml": `${stack()}  web:\n    image: nginx:1\n` } },
      async (session, machine) => {
        answering(machine, { own: CRASHED });
        await session.shell(command);
        expect((await session.stop()).verdict).toBe(verdict);
      },
    )(),
  );

  test(
    "it lets go after three blocks",
    turn({}, async (session, machine) => {
      answering(machine, { own: CRASHED });
      await session.write("a.txt");
      for (let count = 0; count < 3; count++) await session.stop().blocks("db");
      await session.stop().warns("still fails", "db");
    }),
  );

  test(
    "a linked worktree is judged by its own files",
    turn({ files: TEST }, async (session) => {
      session.git("worktree", "add", "--quiet", ".claude/worktrees/next");
      await session.write(".claude/worktrees/next/compose.yaml", stack("postgres:17"));
      await session.stop().blocks("runs postgres:17");
    }),
  );
});

describe("a fault in the files", () => {
  test.for([
    ["compose.yaml", stack("postgres:17")],
    ["compose.override.yaml", "services: {db: {image: 'postgres:17'}}"],
    ["src/test/DbTest.java", 'DockerImageName.parse("postgres:14")'],
    [".env", "TAG=17"],
  ])("blocks when the turn wrote %s, although git may ignore it", ([path, content]) =>
    turn(
      {
        files: {
          ...TEST,
          "compose.yaml": stack("postgres:${TAG:-15}"),
          ".gitignore": ".env\n*.override.yaml",
        },
      },
      async (session) => {
        await session.write(path, content);
        await session.stop().blocks("image-tag");
      },
    )(),
  );

  test(
    "does not block other work, nor once the file is as it was",
    turn({ files: TEST }, async (session, _, commands) => {
      await session.write("src/Main.java", "class Main {}");
      await session.write("compose.yaml", stack("postgres:17"));
      await session.write("compose.yaml", stack());
      await session.shell("docker compose up -d");
      await session.stop().passes();
      expect(await commands.find("compose")).toMatchObject([{ rule: "image-tag", severity: "error" }]);
    }),
  );

  test(
    "blocks with no git and no Docker, after a script wrote the file",
    turn({ files: TEST, git: false }, async (session, { bin }) => {
      rmSync(join(bin, "docker"));
      await session.shell("sed -i s/16/17/ compose.yaml", () =>
        session.put({ "compose.yaml": stack("postgres:17") }),
      );
      await session.stop().blocks("postgres:17", "postgres:15");
    }),
  );

  test(
    "that keeps them from being read is told once, and blocks the turn that touches it",
    turn({ files: { "compose.yaml": "services: [" } }, async (session) => {
      await session.write("a.txt");
      await session.stop().warns("not valid YAML");
      await session.write("b.txt");
      await session.stop().passes();
      await session.write("compose.yaml", "services: {");
      await session.stop().blocks("compose.yaml:1", "not valid YAML");
    }),
  );
});

describe("Docker's answer", () => {
  test.for([
    ["lines", `${row("api", "running")}\r\n${CRASHED}\r\n`],
    ["lines after a notice", `WARN[0000] the attribute version is obsolete\n${CRASHED}`],
    ["an array", `[${row("api", "running")},${CRASHED}]`],
    ["an indented array", JSON.stringify([JSON.parse(CRASHED)], null, 2)],
    ["a kill that Docker does not explain", row("db", "exited", 137)],
  ])("is read from %s", ([, own]) =>
    turn({}, async (session, machine) => {
      answering(machine, { own, logs: `${"old\n".repeat(50)}\u001b[31mFATAL\u001b[0m ${"x".repeat(5000)}` });
      await session.write("a.txt");
      const { reason } = await session.stop().blocks("`db` exited", "| FATAL x");
      expect(reason.length).toBeLessThan(800);
    })(),
  );

  test.for([
    ["is not installed", "echo \"docker: 'compose' is not a docker command.\" >&2; exit 1"],
    ["daemon does not answer", 'echo "Cannot connect to the Docker daemon" >&2; exit 1'],
    [
      "permission denied",
      'echo "permission denied while trying to connect to the Docker daemon" >&2; exit 1',
    ],
    ["not JSON", "echo NAME STATE"],
    ["in time", "sleep 60"],
  ])("that says %s is told once in a session", ([words, script]) =>
    turn({ options: { timeoutSeconds: 3 } }, async (session, machine) => {
      standIn(machine, script);
      await session.write("a.txt");
      await session.stop().warns("unchecked", words);
      await session.prompt("And again.");
      await session.write("b.txt");
      await session.stop().passes();
    })(),
  );

  test(
    "that floods is unchecked",
    turn({}, async (session, machine) => {
      standIn(machine, "yes & sleep 0.3; kill $!");
      await session.write("a.txt");
      await session.stop().warns("not JSON");
    }),
  );

  test(
    "on a port blocks for another project's container, and not for this stack under another name",
    turn({}, async (session, machine) => {
      const own = row("db", "created");
      const holder = (Labels) =>
        JSON.stringify({ Names: "pg", Ports: "80/tcp, :::5430-5432->5430-5432/tcp", Labels });
      await session.shell("docker compose up -d");
      answering(machine, { own, running: holder("") });
      await session.stop().blocks("host port 5432", "container pg holds");
      answering(machine, {
        own,
        running: holder(`a=b,com.docker.compose.project.working_dir=${session.root}`),
      });
      await session.stop().passes();
    }),
  );
});

test(
  "a service that the files no longer have is passed over, and one that a reboot ended only warns",
  turn({}, async (session, machine) => {
    answering(machine, { own: `${row("removed", "exited", 1)}\n${row("db", "exited", 255)}` });
    await session.shell("docker compose up -d");
    expect((await session.stop().warns("when Docker restarts")).warning).not.toContain("removed");
  }),
);

test.each([
  ["twice", 'services:\n  db:\n    ports: ["127.0.0.1:5432:5432"]\n'],
  ["from each of its 2 replicas", "services:\n  db:\n    deploy: { replicas: 2 }\n"],
])("a service clashes with itself when it publishes a port %s", (text, override) =>
  turn({}, async (session) => {
    await session.write("compose.override.yaml", override);
    await session.stop().blocks(`host port 5432 ${text}`);
  })(),
);

describe("options", () => {
  const TWO = { "compose.yaml": `${stack()}  api:\n    image: nginx:1.27\n` };
  test(
    "`exited: warn` tells of a crash each time, and softens nothing else",
    turn({ files: TWO, options: { exited: "warn" } }, async (session, machine) => {
      answering(machine, { own: `${CRASHED}\n${row("api", "dead")}` });
      await session.shell("docker compose up -d");
      await session.stop().warns("`db` exited", "`api` is dead");
      await session.stop().warns("`db` exited");
      answering(machine, { own: row("db", "restarting") });
      await session.stop().blocks("keeps restarting");
    }),
  );

  test(
    "`ignore` drops a rule for one service",
    turn(
      { files: { ...TEST, ...TWO }, options: { ignore: [{ rule: "exited", service: "db" }] } },
      async (_, machine, commands) => {
        answering(machine, { own: `${CRASHED}\n${row("api", "dead")}` });
        expect(await commands.find("compose")).toMatchObject([
          { rule: "image-tag" },
          { message: "`api` is dead." },
        ]);
      },
    ),
  );

  test(
    "a path in `files` that does not exist is never passed over in silence",
    turn({ options: { files: "ops/gone.yaml" } }, async (session, _, commands) => {
      await session.write("a.txt");
      await session.stop().warns("ops/gone.yaml does not exist", "modes.compose.files");
      expect(await commands.doctor("compose")).toMatchObject([{ status: "fail" }]);
    }),
  );
});

test(
  "with no Compose file in the root, the user learns how to name the one that the turn wrote",
  turn({}, async (session, _, commands) => {
    rmSync(join(session.root, "compose.yaml"));
    await session.write("a.txt");
    await session.stop().passes();
    await session.write("ops/compose.yaml", stack());
    await session.stop().warns('set modes.compose.files to "ops/compose.yaml"');
    expect(await commands.doctor("compose")).toMatchObject([
      { status: "warn", fix: expect.stringContaining("ops/") },
    ]);
  }),
);

test(
  "doctor says what the mode can see",
  turn({}, async (_, { bin }, commands) => {
    const files = { status: "pass", text: "1 service in compose.yaml." };
    expect(await commands.doctor("compose")).toEqual([files, { status: "pass", text: "Docker answers." }]);
    rmSync(join(bin, "docker"));
    expect(await commands.doctor("compose")).toMatchObject([files, { status: "warn" }]);
  }),
);
