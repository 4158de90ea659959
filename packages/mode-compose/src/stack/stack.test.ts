import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { writeFiles } from "../../../testing/src/files.js";
import { installDocker, useMachine } from "../../test/machine.js";
import { ourReading, realReading } from "../../test/readings.js";
import { findStack } from "./find.js";
import { interpolate } from "./interpolate.js";
import { readStack } from "./stack.js";

const numRuns = Number(process.env.RUNS ?? 100);
const one = (image, more = "") => `services:\n  app:\n    image: ${image}\n${more}`;

function project(files) {
  const machine = useMachine();
  const root = join(machine.folder, "project");
  writeFiles(root, files);
  return { root, machine };
}

function expectAgreement(context, files, named?) {
  const { root, machine } = project(files);
  installDocker(context, machine, "program");
  vi.stubEnv("FROM_SHELL", "shell");
  const real = realReading(root, process.env, named);
  expect(Object.keys(real)).not.toEqual([]);
  expect(ourReading(root, named)).toEqual(real);
}

const STACKS = {
  "the first of the four names": { "compose.yml": one("a"), "docker-compose.yml": one("b") },
  "the last two of them": { "docker-compose.yaml": one("a"), "docker-compose.yml": one("b") },
  "an override under any name": {
    "docker-compose.yaml": one(
      "a",
      "    ports: ['80:80', '81:81']\n    environment: {A: 1, B: 2}\n    command: x y",
    ),
    "compose.override.yaml": one(
      "b",
      "    ports: ['80:80', '82:82']\n    environment: [B=3=4]\n    command: [z]",
    ),
  },
  "!reset and !override": {
    "compose.yaml": `services:
  a: {image: a, ports: ["1:1"], environment: {A: 1, B: 2}, build: .}
  b: {image: b, ports: ["2:2"], environment: {A: 1}}
  c: {image: c}`,
    "compose.override.yml": `services:
  a:
    ports: !reset []
    build: !reset null
    environment:
      A: !reset null
  b:
    ports: !override ["3:3"]
    environment: !override {C: 3}
  c: !reset null`,
  },
  anchors: {
    "compose.yaml": `x-env: &env {A: 1, B: true}
x-more: &more {B: 0, C: 1.50, D: 2024-01-01x, E: "", F: no, G: 9223372036854775807}
x-base: &base {image: base, ports: ["1:1"]}
services:
  a:
    <<: *base
    ports: ["2:2"]
    environment: {<<: [*env, *more], A: 2}
    networks: {default: {aliases: [alias]}}
    container_name: box
    hostname: host
  b: *base`,
  },
  ports: {
    "compose.yaml": one(
      "a",
      `    ports:
      - 3000
      - 22:22
      - "3001-3002"
      - "9090-9091:8080-8081"
      - "8000-8010:80"
      - "127.0.0.1:8001:8001"
      - "127.0.0.1::5000"
      - "[::1]:6001:6001"
      - "6060:6060/udp"
      - "0:70"
      - "\${UNSET}:71"
      - {target: 443, published: 8443, host_ip: 127.0.0.1, protocol: udp}
      - {target: "444", published: "\${UNSET:-8444}"}
      - {target: 445}`,
    ),
  },
  ".env and env_file": {
    ".env": `# a comment
export TAG=16 # trailing
HASH=a#b
QUOTED="two\\nlines \\"\${TAG}\\" \\$TAG" # trailing
LITERAL='\${TAG} it\\'s'
LONG="first
SECOND=no"
SPACED = out
COLON: yes
FROM_SHELL=file
`,
    "a.env": "ONE=a\nTWO=a\nTHREE=${TAG}",
    "b.env": "TWO=b",
    "compose.yaml": one(
      "postgres:${TAG}",
      `    env_file: [a.env, {path: b.env}, {path: none.env, required: false}]
    environment: [ONE=own, HASH, QUOTED, LITERAL, LONG, SECOND, SPACED, COLON, FROM_SHELL]`,
    ),
  },
  extends: {
    "compose.yaml": `services:
  a: {extends: {file: common/base.yaml, service: web}, ports: ["2:2"], environment: {B: own}}
  b: {extends: a, ports: !override ["3:3"]}`,
    "common/base.yaml": `services:
  root: {image: "root:\${TAG}", env_file: base.env}
  web: {extends: {service: root}, ports: ["1:1"], environment: {A: base, B: base}}`,
    "common/base.env": "C=file",
    ".env": "TAG=1",
  },
  include: {
    "compose.yaml": `include:
  - db/compose.yaml
  - {path: [mq/a.yaml, mq/b.yaml], env_file: mq.env}
  - {path: ui/ui.yaml, project_directory: db}
${one("app")}`,
    "compose.override.yaml": "services: {db: {ports: ['9:9']}}",
    ".env": "OUTER=outer",
    "db/compose.yaml": "services: {db: {image: 'db:${OUTER}-${INNER}', env_file: db.env}}",
    "db/.env": "OUTER=inner\nINNER=inner",
    "db/db.env": "A=1",
    "mq/a.yaml": "services: {mq: {image: a}}",
    "mq/b.yaml": "services: {mq: {image: 'b:${MQ}'}}",
    "mq.env": "MQ=3",
    "ui/ui.yaml": "services: {ui: {image: 'ui:${INNER}', env_file: db.env}}",
  },
  profiles: {
    ".env": "COMPOSE_PROFILES=debug,tools",
    "compose.yaml":
      "services: {a: {image: a}, b: {image: b, profiles: [tools]}, c: {image: c, profiles: [ci]}}",
  },
  COMPOSE_FILE: {
    ".env": "COMPOSE_FILE=ops/a.yaml:ops/b.yaml\nTAG=root",
    "ops/.env": "TAG=ops\nONLY=ops",
    "compose.yaml": one("unused"),
    "ops/a.yaml": one("a:${TAG}-${ONLY}"),
    "ops/b.yaml": "services: {b: {image: b}}",
  },
  "several documents in a file": { "compose.yaml": `${one("a")}---\n${one("b", "    ports: ['1:1']")}` },
};

describe("our reading agrees with the real `docker-compose config`", () => {
  test.for(Object.keys(STACKS))("%s", (title, context) => {
    expectAgreement(context, STACKS[title]);
  });

  test("files that the config names", (context) => {
    const files = {
      ...STACKS.COMPOSE_FILE,
      ".env": "TAG=root\nROOT=root",
      "ops/b.yaml": "services: {b: {image: 'b:x${ROOT}'}}",
    };
    expectAgreement(context, files, ["ops/a.yaml", "ops/b.yaml"]);
  });

  test("generated templates", (context) => {
    const name = fc.constantFrom("SET", "EMPTY", "UNSET");
    const { template } = fc.letrec((tie) => ({
      template: fc.array(tie("part"), { maxLength: 3 }).map((parts) => parts.join("")),
      part: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom("a", ":", "-", " ", "/", "$$"),
        name.map((each) => `$${each}.`),
        name.map((each) => `\${${each}}`),
        fc
          .tuple(name, fc.constantFrom("-", ":-", "+", ":+"), tie("template"))
          .map((parts) => `\${${parts.join("")}}`),
      ),
    }));
    const environment = Object.fromEntries(
      fc.sample(template, numRuns).map((value, index) => [`V${index}`, value]),
    );
    expectAgreement(context, {
      ".env": "SET=x\nEMPTY=",
      "compose.yaml": { services: { a: { image: "a", environment } } },
    });
  });
});

test("any text survives interpolation once its dollar signs are doubled", () => {
  const text = fc.string({ unit: fc.constantFrom("$", "{", "}", ":", "-", "A") });
  fc.assert(
    fc.property(text, (each) => interpolate(each.split("$").join("$$"), () => "x") === each),
    { numRuns },
  );
});

test("values of any shape are read, or refused with a finding", () => {
  const { root } = project({});
  const keys = "image ports environment env_file extends profiles command deploy networks".split(" ");
  const service = fc.dictionary(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 2 }));
  fc.assert(
    fc.property(service, fc.option(fc.jsonValue({ maxDepth: 2 })), (app, include) => {
      writeFiles(root, { "compose.yaml": { include, services: { app } } });
      const { services, problems } = readStack(findStack(root, {}));
      return services.length + problems.length > 0;
    }),
    { numRuns },
  );
});

test.for([
  ["a byte order mark and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
])("files with %s read like clean ones", ([, save]) => {
  const files = {
    ".env": 'TAG=16\nPORT="81"\n',
    "compose.yaml": one("pg:${TAG}", "    ports:\n      - ${PORT}:80\n"),
  };
  const saved = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, save(text)]));
  expect(ourReading(project(saved).root).app).toMatchObject({ image: "pg:16", ports: [" 81 80 tcp"] });
});

test.for([
  ["bad YAML", "services:\n  a:\n\timage: a", "not valid YAML", 3],
  ["stray braces", "services:\n  a: { image: a }}}}}", "not valid YAML", 2],
  ["nothing but a stray brace", "}", "not valid YAML", 1],
  ["a repeated key", "services:\n  a: {}\n  a: {}", "unique", 3],
  ["endless nesting", `a:\n  ${"- ".repeat(30_000)}\nb: 1`, "nests too deeply", undefined],
  ["an alias with no anchor", "services: *none", "none", undefined],
  ["a list", "- a", "not a mapping", undefined],
  ["binary content", Buffer.from([0, 255, 1, 7]), "not a mapping", undefined],
  ["a missing include", "\ninclude: [db/gone.yaml]", "db/gone.yaml does not exist", 2],
  ["an include of itself", "include: [compose.yaml]", "leads back to compose.yaml", 1],
  ["a ring of extends", "services:\n  a: {extends: b}\n  b: {extends: a}", "leads back", 2],
  ["a base that is missing", "services:\n  a:\n    extends: b", "no such service", 3],
  ["an anchor inside itself", "services:\n  a: &a\n    labels: *a", "itself", 3],
])("%s is a finding with its cause", ([, content, words, line]) => {
  const { problems } = readStack(findStack(project({ "compose.yaml": content }).root, {}));
  expect(problems).toMatchObject([{ rule: "invalid-file", message: expect.stringContaining(words) }]);
  expect(problems[0].place.line).toBe(line);
});

test("a remote include is unchecked, and the rest is read", () => {
  const { root } = project({ "compose.yaml": `include: ["oci://example.invalid/stack"]\n${one("a")}` });
  expect(readStack(findStack(root, {}))).toMatchObject({
    services: [{ name: "app" }],
    problems: [{ rule: "unchecked" }],
  });
});
