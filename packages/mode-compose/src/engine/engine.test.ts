// The real docker and Compose, against a mock of the Engine API.
import { createServer } from "node:net";
import { scenario } from "@nerviz/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { serveEngine } from "../../test/engine.js";
import { installDocker, useMachine } from "../../test/machine.js";
import compose from "../index.js";

const services = Object.fromEntries(
  ["api", "worker", "cache", "search", "migrate", "web", "hungry", "stubborn"].map((name) => [
    name,
    { image: name },
  ]),
);
const files = {
  "compose.yaml": {
    name: "shop",
    services: { ...services, db: { image: "postgres:16", ports: ["5432:5432"] } },
  },
};

const withEngine =
  (containers, play, { as = "plugin", ...setup } = {}) =>
  async (context) => {
    const machine = useMachine();
    installDocker(context, machine, as);
    const engine = containers && (await serveEngine(machine.socket, "shop", containers));
    await scenario({ modes: [compose], files, ...setup }, (session, commands) =>
      play({ session, commands, engine, machine }),
    )();
  };
const summary = (findings) =>
  findings.map(({ severity, rule, message }) => `${severity} ${rule}: ${message}`);

test(
  "each way to fail is found, and what ended as it should is not",
  withEngine(
    [
      { service: "api", state: "exited", exitCode: 1 },
      { service: "cache", state: "dead" },
      { service: "db", health: "healthy", port: 5432 },
      { service: "db", state: "exited", exitCode: 2, oneOff: true },
      { service: "hungry", state: "exited", exitCode: 137, outOfMemory: true },
      { service: "migrate", state: "exited", exitCode: 0 },
      { service: "search", health: "unhealthy" },
      { service: "stubborn", state: "exited", exitCode: 137 },
      { service: "web", state: "exited", exitCode: 143, health: "unhealthy" },
      { service: "worker", state: "restarting", exitCode: 1 },
      { service: "api", project: "other", state: "exited", exitCode: 9 },
    ],
    async ({ commands, engine }) => {
      expect(summary(await commands.find("compose"))).toEqual([
        "error exited: `api` exited with code 1.",
        "error exited: `cache` is dead.",
        "error exited: `hungry` exited with code 137: it ran out of memory.",
        "error unhealthy: `search` runs, but is unhealthy.",
        "error restarting: `worker` keeps restarting.",
      ]);
      expect(engine.requests.filter((request) => !/^(GET|HEAD) /.test(request))).toEqual([]);
    },
  ),
);

describe.each(["plugin", "program"])("Compose as a %s", (as) => {
  const log = "starting\nFATAL: cannot reach postgres://app:hunter2hunter2@db/app\n";
  test(
    "a crash holds the turn, with its masked log, until the service runs",
    withEngine(
      [{ service: "api", state: "exited", exitCode: 1, log }],
      async ({ session, engine }) => {
        await session.prompt("Start it.");
        await session.shell("docker compose up -d");
        const { reason } = await session.stop().blocks("`api` exited with code 1", "| FATAL: cannot reach");
        expect(reason).not.toContain("hunter2");
        expect(reason).toContain(as === "plugin" ? "`docker compose logs api`" : "`docker-compose logs api`");
        engine.containers = [{ service: "api", health: "starting" }];
        expect((await session.stop()).verdict).toBe("pass");
      },
      { as },
    ),
  );
});

test(
  "a port that another project holds is an error once the stack is started",
  withEngine([{ service: "pg", project: "blog", port: 5432 }], async ({ commands, engine }) => {
    const taken = "port-taken: `db` needs host port 5432, which container blog-pg-1 of project blog holds.";
    expect(summary(await commands.find("compose"))).toEqual([`warning ${taken}`]);
    engine.containers.push({ service: "db", state: "created" });
    expect(summary(await commands.find("compose"))).toEqual([`error ${taken}`]);
  }),
);

test(
  "`files` reach Compose",
  withEngine(
    [{ service: "api", state: "exited", exitCode: 3, log: "no config\n" }],
    async ({ commands }) => {
      const [{ fix }] = await commands.find("compose");
      expect(fix).toContain("| no config");
      expect(fix).toContain('docker compose -f "my ops/stack.yaml" logs api');
    },
    {
      files: { "my ops/stack.yaml": files["compose.yaml"] },
      options: { compose: { files: "my ops/stack.yaml" } },
    },
  ),
);

test(
  "what Compose itself refuses blocks, but not for a variable that only the user's shell sets",
  withEngine([], async ({ session }) => {
    await session.prompt("Add a service.");
    await session.write("compose.yaml", "services:\n  api:\n    image: api\n    prots: [80]\n");
    await session.stop().blocks("Compose refuses", "prots");
    await session.write(
      "compose.yaml",
      "services:\n  api: {image: api, depends_on: [db]}\n  db: {image: db, profiles: [db]}",
    );
    await session.stop().warns("unchecked", "undefined service");
    await session.write("compose.yaml", "services:\n  api:\n    image: ${API_IMAGE}\n");
    await session.stop().warns("unchecked");
    await session.write("compose.yaml", "services:\n  api:\n    image: api:${API_TAG:?}\n");
    await session.stop().warns("unchecked", "API_TAG");
  }),
);

test.for([
  ["depends_on: [api]", "dependency cycle"],
  ["healthcheck: {test: x, interval: 5x}", "healthcheck.interval"],
  ["ports: ['localhost:80:80']", "invalid IP address"],
  ["ports: ['80-82:80-81']", "invalid ranges"],
  ["command: ${A", "invalid interpolation format"],
  ["\n\t\n    command: x", "tab character"],
  ["\n---", "must be a mapping"],
  ["", "Invalid template", "A=hunter2${"],
])("Compose's refusal of %j is an error", ([line, words, env = ""], context) =>
  withEngine(
    [],
    async ({ commands }) => {
      const findings = summary(await commands.find("compose"));
      expect(findings).toEqual([expect.stringMatching(`^error invalid-file: Compose refuses.*${words}`)]);
      expect(findings[0]).not.toContain("hunter2");
    },
    { files: { ".env": env, "compose.yaml": `services:\n  api:\n    image: api\n    ${line}\n` } },
  )(context),
);

test(
  "no daemon is unchecked",
  withEngine(undefined, async ({ commands }) => {
    expect(summary(await commands.find("compose"))).toEqual([
      "warning unchecked: The containers are unchecked: the Docker daemon does not answer.",
    ]);
  }),
);

test(
  "a daemon that never answers is unchecked, within the mode's time",
  withEngine(
    undefined,
    async ({ session, machine }) => {
      const silent = createServer((socket) => socket.resume().on("error", () => {})).listen(machine.socket);
      onTestFinished(() => void silent.close());
      await session.prompt("Start it.");
      await session.shell("docker compose up -d");
      await session.stop().warns("did not answer in time");
    },
    { options: { compose: { timeoutSeconds: 3 } } },
  ),
);
