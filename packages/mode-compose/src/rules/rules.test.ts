import { scenario } from "@nerviz/testing";
import { describe, expect, test } from "vitest";
import { useMachine } from "../../test/machine.js";
import compose from "../index.js";
import { tagsAgree } from "./images.js";

async function findingsFor(services, files = {}) {
  useMachine();
  let findings = [];
  await scenario(
    { modes: [compose], git: false, files: { "compose.yaml": { services }, ...files } },
    async (_, commands) => {
      findings = await commands.find("compose", { flags: { "files-only": true } });
    },
  )();
  return findings;
}

/** A row is the severity that is expected, or `fine`. */
async function expectOnly(rule, severity, services, files?) {
  const findings = await findingsFor(services, files);
  expect(findings).toMatchObject(severity === "fine" ? [] : [{ rule, severity }]);
}

describe("port-clash", () => {
  const on = (port, more = {}) => ({ image: "a", ports: [port], ...more });
  test.for([
    ["error", on("80:80"), on("80:8080")],
    ["error", on("80:80"), on({ target: 1, published: "80", host_ip: "127.0.0.1" })],
    ["error", on("0.0.0.0:80:80"), on("127.0.0.1:80:80")],
    ["error", on("8000-8005:8000-8005"), on("${PORT:-8003}:80")],
    ["warning", on("80:80", { profiles: ["a"] }), on("80:80", { profiles: ["a", "b"] })],
    ["fine", on("80:80", { profiles: ["a"] }), on("80:80", { profiles: ["b"] })],
    ["fine", on("80:80"), on("80:80", { profiles: ["debug"] })],
    ["fine", on("80:80"), on("80:80", { deploy: { replicas: 0 } })],
    ["fine", on("80:80"), on("80:80", { network_mode: "host" })],
    ["fine", on("53:53"), on("53:53/udp")],
    ["fine", on("127.0.0.1:80:80"), on("127.0.0.2:80:80")],
    ["fine", on("0.0.0.0:80:80"), on("[::1]:80:80")],
    ["fine", on("80"), on("80")],
    ["fine", on("0:80"), on("0:80")],
    ["fine", on("8000-8005:80"), on("8000-8005:80")],
  ])("%s: %j and %j", ([severity, a, b]) => expectOnly("port-clash", severity, { a, b }));
});

test("a port that an unset variable decides raises no alarm", async () => {
  const services = {
    db: { image: "postgres", ports: ["${DB_PORT}:${DB_PORT}"] },
    kafka: {
      ports: ["${KAFKA_PORT}:9092"],
      environment: { KAFKA_ADVERTISED_LISTENERS: "A://localhost:9092" },
    },
  };
  expect(await findingsFor(services, { ".env.example": "URL=postgres://localhost:5432/app" })).toEqual([]);
});

describe("advertised-address", () => {
  const listeners = (value, ports = ["9092:9092"]) => ({
    ports,
    environment: { KAFKA_ADVERTISED_LISTENERS: value },
  });
  const running = (command) => ({ ports: ["9092:9092", "8082:8082"], command });
  const set = (environment, ports = ["9092:9092"]) => ({ ports, environment });
  test.for([
    ["error", listeners("PLAINTEXT://kafka:9092")],
    ["error", listeners("PLAINTEXT://broker:29092")],
    ["error", listeners("PLAINTEXT://localhost:9092", ["19092:9092"])],
    ["error", listeners("A://kafka:9092, B://localhost:29092")],
    ["error", { ...listeners("PLAINTEXT://kafka.internal:9092"), hostname: "kafka.internal" }],
    ["error", set({ KAFKA_ADVERTISED_HOST_NAME: "kafka" })],
    [
      "error",
      set({
        KAFKA_ADVERTISED_LISTENERS: "A://kafka:9092",
        MDS_ADVERTISED_LISTENERS: "http://mds.example.com:8091",
      }),
    ],
    ["error", set({ APP_EXTERNAL_URL: "http://kafka:9092/ui" })],
    [
      "error",
      running([
        "start",
        "--advertise-kafka-addr A://kafka:9092",
        "--advertise-pandaproxy-addr localhost:8082",
      ]),
    ],
    ["error", running(["--advertise-kafka-addr", "kafka:9092"])],
    ["error", running("start --override 'advertised.listeners=PLAINTEXT://kafka:9092'")],
    ["warning", { ...listeners("PLAINTEXT://kafka:9092"), profiles: ["events"] }],
    ["fine", listeners("A://kafka:29092,B://localhost:9092")],
    ["fine", listeners("A://kafka:29092,\n B://127.0.0.1:19092,", ["19092:9092"])],
    ["fine", listeners("PLAINTEXT://kafka:9092", [])],
    ["fine", listeners("PLAINTEXT://kafka:9092", ["9101:9101"])],
    ["fine", listeners("PLAINTEXT://kafka.example.com:9092")],
    ["fine", listeners("PLAINTEXT://192.168.1.5:9092")],
    ["fine", listeners("PLAINTEXT://host.docker.internal:9092")],
    ["fine", listeners("A://kafka:29092,B://${UNSET_HOST_IP}:9092")],
    ["fine", listeners("PLAINTEXT://_{HOSTNAME_COMMAND}:9092")],
    ["fine", set({ KAFKA_ADVERTISED_HOST_NAME: "localhost" })],
    ["fine", set({ KAFKA_ADVERTISED_HOST_NAME: "kafka", KAFKA_ADVERTISED_LISTENERS: "A://localhost:9092" })],
    ["fine", set({ CONNECT_REST_ADVERTISED_HOST_NAME: "connect" }, ["8083:8083"])],
    ["fine", set({ ETCD_INITIAL_ADVERTISE_PEER_URLS: "http://etcd:2380" }, ["2380:2380"])],
    ["fine", running("--advertise-kafka-addr a://kafka:29092 --advertise-kafka-addr b://localhost:9092")],
    ["fine", running("sh -c 'start --advertise-kafka-addr $$(hostname -i):9092'")],
    [
      "fine",
      { ...listeners("A://kafka:9092"), command: "--override advertised.listeners=A://localhost:9092" },
    ],
    ["fine", { ...running("start --advertise-addr=roach1"), image: "cockroachdb/cockroach:v24.1.0" }],
  ])("%s: %j", ([severity, kafka]) =>
    expectOnly("advertised-address", severity, { kafka: { image: "kafka", ...kafka } }),
  );
});

describe("image-tag", () => {
  test.for([
    ["error", "DbTest.java", 'DockerImageName.parse("postgres:15")'],
    ["error", "DbTest.java", 'new PostgreSQLContainer<>(\n  "docker.io/library/postgres:15-alpine")'],
    ["error", "DbTest.java", 'DockerImageName.parse("postgres")'],
    ["error", "DbTest.java", 'DockerImageName.parse("postgres").withTag("15")'],
    [
      "error",
      "DbTest.java",
      'static final String IMAGE = "postgres:15"; var db = new PostgreSQLContainer<>(IMAGE);',
    ],
    ["error", "DbTest.kt", 'PostgreSQLContainer<Nothing>("postgres:15")'],
    ["error", "application-test.yml", "url: jdbc:tc:postgresql:15:///app"],
    ["error", "db.test.ts", "const url = 'http://x'; await new GenericContainer('postgres:15').start();"],
    ["error", "db.test.ts", "new PostgreSqlContainer(`postgres:1`)"],
    ["error", "conftest.py", 'with PostgresContainer("postgres:15", driver=None) as db:'],
    ["error", "conftest.py", "PostgresContainer(port=5432, image='postgres:15')"],
    ["fine", "DbTest.java", 'DockerImageName.parse("postgres:16.2-alpine")'],
    ["fine", "DbTest.java", 'DockerImageName.parse("postgres:15"); DockerImageName.parse("postgres:16")'],
    ["fine", "DbTest.java", 'DockerImageName.parse("postgres").withTag("16")'],
    ["fine", "DbTest.java", 'DockerImageName.parse("postgres").withTag(VERSION)'],
    ["fine", "DbTest.java", 'DockerImageName.parse("postgres:1" + minor)'],
    ["fine", "DbTest.java", 'DockerImageName.parse("postgres:%s".formatted(version))'],
    ["fine", "DbTest.java", 'DockerImageName.parse("postgres@sha256:abc")'],
    ["fine", "DbTest.java", 'DockerImageName.parse("bitnami/postgres:15")'],
    [
      "fine",
      "DbTest.java",
      'DockerImageName.parse("x/y:1").asCompatibleSubstituteFor(DockerImageName.parse("postgres"))',
    ],
    [
      "fine",
      "DbTest.java",
      '// DockerImageName.parse("postgres:15")\n/* new GenericContainer("postgres:14") */',
    ],
    ["fine", "db.test.ts", "new GenericContainer(`postgres:${version}`)"],
    ["fine", "di.ts", 'getContainer("postgres")'],
    [
      "fine",
      "conftest.py",
      '"""Use PostgresContainer("postgres:15")."""\n# PostgresContainer("postgres:15")',
    ],
    ["fine", "conftest.py", 'PostgresContainer(f"postgres:{version}")'],
    ["fine", "notes.md", 'DockerImageName.parse("postgres:15")'],
  ])("%s: %s with %j", ([severity, name, text]) =>
    expectOnly("image-tag", severity, { db: { image: "postgres:16" } }, { [`api/tests/${name}`]: text }),
  );

  test.for(["postgres:${UNSET_TAG}", "postgres@sha256:abc"])("%s has no tag to compare", (image) =>
    expectOnly("image-tag", "fine", { db: { image } }, { "T.java": 'DockerImageName.parse("postgres:15")' }),
  );

  test.for([
    ["7", "7.2", true],
    ["7.2", "7.20", false],
    ["7.2", "7.4", false],
    ["v1.2", "1.2.3", true],
    ["3-management", "3.13-alpine", true],
    ["latest", "alpine3.20", true],
    ["latest", "7", false],
    ["pg16", "0.8.0-pg16", true],
    ["pg16", "pg15", false],
    ["0.8.0-pg16", "0.8.0-pg15", false],
  ])("%s and %s agree: %s", ([a, b, expected]) => {
    expect([tagsAgree(a, b), tagsAgree(b, a)]).toEqual([expected, expected]);
  });
});

describe("app-default", () => {
  const services = {
    app: { build: ".", environment: { MAIL: "mail:1025", DB_HOST: "db", API: "http://api:8080" } },
    api: { build: "api" },
    db: { image: "postgres:16", ports: ["15432:5432"] },
    cache: { image: "redis:7" },
    mail: { image: "mailpit", ports: ["2025:1025"] },
    mongo: { image: "mongo", ports: ["27017"] },
    kafka: { image: "apache/kafka", ports: ["29092:29092"] },
  };
  const yml = "src/main/resources/application.yml";
  test.for([
    ["error", yml, "url: ${DB_URL:jdbc:postgresql://localhost:5432/app}"],
    ["error", yml, "url: jdbc:postgresql://${DB_HOST:localhost}:${DB_PORT:5432}/app"],
    ["error", yml, "url: jdbc:postgresql://localhost/app"],
    ["error", yml, "server: ${MAIL:localhost:1025}"],
    ["error", yml, "kafka:\r\n  bootstrap-servers: '${BROKERS:localhost:9092}'\r\n"],
    ["error", yml, "redis:\n  host: localhost\n  port: ${CACHE_PORT:6379}\nserver:\n  port: 8080"],
    ["error", "application-dev.properties", "spring.r2dbc.url=r2dbc:postgresql://127.0.0.1:5432/app"],
    ["error", ".env.example", "DATABASE_URL=postgres://app:secret@localhost:5432/app"],
    ["error", "src/db.ts", 'process.env.DATABASE_URL ?? "postgres://localhost:5432/app"'],
    [
      "error",
      "src/db.ts",
      "({ host: process.env.DB_HOST || 'localhost', port: process.env.DB_PORT || 5432 })",
    ],
    ["error", "app/db.py", 'os.environ.get("DB", "postgresql+asyncpg://u:p@localhost:5432/app")'],
    ["error", "app/mail.py", 'os.getenv("MAIL") or "localhost:1025"'],
    ["fine", yml, "url: ${DB_URL:jdbc:postgresql://localhost:15432/app}"],
    ["fine", yml, "url: jdbc:postgresql://${DB_HOST:db}:5432/app"],
    ["fine", yml, "url: jdbc:postgresql://localhost:${DB_PORT}/app"],
    ["fine", yml, "# url: jdbc:postgresql://localhost:5432/app"],
    ["fine", yml, "url: jdbc:mysql://localhost:3306/app"],
    ["fine", yml, "uri: mongodb://localhost:27017/app"],
    ["fine", yml, "api: ${API:http://localhost:8080}"],
    ["fine", yml, "kafka:\n  schema-registry: http://localhost:8081"],
    ["fine", "src/main/resources/application-prod.yml", "url: jdbc:postgresql://localhost:5432/app"],
    ["fine", "src/test/resources/application.yml", "url: jdbc:postgresql://localhost:5432/app"],
    ["fine", "src/db.test.ts", 'process.env.DATABASE_URL ?? "postgres://localhost:5432/app"'],
    ["fine", "src/db.ts", 'throw new Error("Set it to a URL such as postgres://localhost:5432/app")'],
    ["fine", "src/db.ts", "process.env.DATABASE_URL ?? `postgres://localhost:${port}/app`"],
  ])("%s: %s with %j", ([severity, path, text]) =>
    expectOnly("app-default", severity, services, { [path]: text }),
  );

  test("a variable that .env sets replaces the default", () =>
    expectOnly("app-default", "fine", services, {
      [yml]: "url: jdbc:postgresql://localhost:${DB_PORT:5432}/app",
      ".env": "DB_PORT=15432",
    }));
});

test("each finding has its place, both sides of the fault, and a fix", async () => {
  const stack = `services:
  db:
    image: postgres:16
    ports: ["9092:5432"]
  kafka:
    image: kafka
    ports: ["9092:9092"]
    environment:
      KAFKA_ADVERTISED_LISTENERS: SASL://user:hunter2@kafka:9092
`;
  const findings = await findingsFor(undefined, {
    "compose.yaml": stack,
    "test/db.ts": '/*\n*/\nnew GenericContainer("postgres:15");',
    "application.yml": "db:\n  url: ${DB_URL:postgres://app:hunter2@localhost:5432/app}",
  });
  expect(
    findings.map(({ path, line, message, fix }) => `${path}:${line} ${message} ${fix}`),
  ).toMatchInlineSnapshot(`
    [
      "compose.yaml:7 \`db\` and \`kafka\` both publish host port 9092, so one of them cannot start. Give one of them another host port, or put them in different profiles.",
      "compose.yaml:8 \`kafka\` publishes 9092, but KAFKA_ADVERTISED_LISTENERS advertises only kafka:9092, which no client on the host can reach. Advertise localhost with a published port too, or stop publishing the port if only containers use it.",
      "compose.yaml:3 \`db\` runs postgres:16, but the tests run postgres:15 (test/db.ts:3). Use one version in both, so that the tests try what the stack runs.",
      "application.yml:2 The default of DB_URL points at localhost:5432, but \`db\` publishes 9092. Point the default at a port that \`db\` publishes, or publish 5432.",
    ]
  `);
});
