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

function expectAgreement(context, files, named?, env = {}) {
  const { root, machine } = project(files);
  installDocker(context, machine, "program");
  for (const entry of Object.entries({ FROM_SHELL: "shell", ...env })) vi.stubEnv(...entry);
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
  "YAML 1.1, and lines that end in CR": {
    "compose.yaml": `%YAML 1.1\n---\n${one("a", "    ports: [22:22]\n    environment: {N: on}")}`.replaceAll(
      "\n",
      "\r",
    ),
  },
  "tags at any depth, and empty values": {
    "a.env": "A=file",
    "compose.yaml": `services:
  a: {image: a, command: x, ports: ["1:1"], networks: {default: {aliases: [old]}}}
  b: {image: b, ports: ["2:2"], env_file: a.env, environment: {A: own}}`,
    "compose.override.yaml": `x-ports: &ports !override ["3:3"]
services:
  a: {image: null, command: null, ports: [!reset "4:4"], networks: {default: {aliases: !override [new]}}}
  b: {ports: *ports, environment: {A: !reset null}}`,
  },
  "tags at the top": {
    "compose.yaml": one("a"),
    "compose.override.yaml": "include: !override [c.yaml]\nservices: !override {b: {image: b}}",
    "c.yaml": "services: {c: {image: c}}",
  },
  "a service that is included twice, and extended": {
    "compose.yaml": "include: [a.yaml, b.yaml]\nservices: {copy: {extends: app}}",
    "a.yaml": one("a"),
    "b.yaml": one("b", "    ports: ['1:1']"),
  },
  "the corners of env files": {
    ".env": "OUTER=outer",
    "a.env": 'FROM_SHELL\nUNSET\nÉ=1\n\u00a0PAD\u00a0=\u00a01\nONE="1" TWO=2\nAGAIN=a\nBELL="\\a"',
    "b.env": "AGAIN=b\nLATEST=${AGAIN} ${OWN} ${OUTER}",
    "raw.env": '# comment\nRAW="$OUTER" # kept',
    "compose.yaml": one(
      "a",
      "    env_file: [a.env, b.env, {path: raw.env, format: raw}]\n    environment: {OWN: own}",
    ),
  },
  "the project's own name": { "compose.yaml": `name: shop\n${one("${COMPOSE_PROJECT_NAME}-app")}` },
  "the project's folder as its name": { "compose.yaml": one("${COMPOSE_PROJECT_NAME}-app") },
  "faults in a service whose profile is off": {
    "bad.env": "no assignment",
    "compose.yaml": `${one("a")}  b: {image: b, profiles: [x], depends_on: [none], env_file: [bad.env, none.env], healthcheck: {test: [x]}}`,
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

  test.for([{ COMPOSE_ENV_FILES: "a.env,b.env" }, { COMPOSE_DISABLE_ENV_FILE: "true" }])(
    "%j",
    (env, context) => {
      const files = { ".env": "A=0\nC=0", "a.env": "A=1\nB=1", "b.env": "B=2" };
      expectAgreement(context, { ...files, "compose.yaml": one("a:x${A}${B}${C}") }, undefined, env);
    },
  );

  test.for([
    [".env:2", "not `NAME=value`", { ".env": "A=1\nMY KEY=hunter2" }],
    [".env:1", "not `NAME=value`", { ".env": 'A="hunter2";' }],
    [".env:2", "never closed", { ".env": '\nA="hunter2\nB=2' }],
    [".env:", "UTF-16", { ".env": Buffer.from("\uFEFFA=1", "utf16le") }],
    ["a.env:1", "not `NAME=value`", { "a.env": "// note", "compose.yaml": one("a", "    env_file: a.env") }],
    ["compose.yaml:1", "`services` is not a mapping", { "compose.yaml": "services:\n  - app" }],
    ["compose.yaml:5", "`<<` is given twice", { "compose.yaml": one("a", "    <<: {}\n    <<: {}") }],
    ["compose.yaml:4", "not a port", { "compose.yaml": one("a", "    ports:\n      - 80: 80") }],
    ["compose.yaml:4", "not a port", { "compose.yaml": one("a", "    ports: ['${NONE:-}']") }],
    ["compose.yaml:4", "depends on `db`", { "compose.yaml": one("a", "    depends_on: [db]") }],
    ["compose.yaml:4", "health check", { "compose.yaml": one("a", "    healthcheck: {test: [curl, x]}") }],
    [
      "compose.yaml:5",
      "same `container_name`",
      { "compose.yaml": one("a", "    container_name: box\n  b: {image: b, container_name: box}") },
    ],
  ])("both refuse %s: %s", ([where, words, files], context) => {
    const { root, machine } = project({ "compose.yaml": one("a"), ...files });
    installDocker(context, machine, "program");
    expect(() => realReading(root, process.env)).toThrow();
    const [{ rule, message, place, involves }] = readStack(findStack(root, {})).problems;
    expect([rule, `${place.file}:${place.line ?? ""}`]).toEqual(["invalid-file", join(root, where)]);
    expect(message).toContain(words);
    expect(message).not.toContain("hunter2");
    expect(involves).toContain(place.file);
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

test("an empty file is not passed over in silence", () => {
  const { problems } = readStack(findStack(project({ "compose.yaml": "" }).root, {}));
  expect(problems).toMatchObject([{ severity: "warning", message: expect.stringContaining("no service") }]);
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
  ["YAML in UTF-16", (text, name) => (name === ".env" ? text : Buffer.from(`\uFEFF${text}`, "utf16le"))],
])("files with %s read like clean ones", ([, save]) => {
  const files = {
    ".env": 'TAG=16\nPORT="81"\n',
    "compose.yaml": one("pg:${TAG}", "    ports:\n      - ${PORT}:80\n"),
  };
  const saved = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, save(text, name)]));
  expect(ourReading(project(saved).root).app).toMatchObject({ image: "pg:16", ports: [" 81 80 tcp"] });
});

test.for([
  ["bad YAML", "services:\n  a:\n\timage: a", "not valid YAML", 3],
  ["stray braces", "services:\n  a: { image: a }}}}}", "not valid YAML", 2],
  ["nothing but a stray brace", "}", "not valid YAML", 1],
  ["a no-break space", "services:\n  a:\n    image:\u00a0a\n    init: true", "not valid YAML", 3],
  ["a repeated key", "services:\n  a: {}\n  a: {}", "`a` is given twice", 3],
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

test.for([
  [
    "a remote include",
    `include: ["oci://example.invalid/stack"]\n${one("a", "    depends_on: [db]\n    extends: db")}`,
  ],
  ["a path with an unset variable", one("a", "    extends: {file: '${SHARED}/base.yaml', service: a}")],
  ["an env file that is missing", one("a", "    env_file: none.env")],
])("%s is unchecked, and the rest is read", ([, content]) => {
  expect(readStack(findStack(project({ "compose.yaml": content }).root, {}))).toMatchObject({
    services: [{ name: "app" }],
    problems: [{ rule: "unchecked", severity: "warning" }],
  });
});

test.each(["    command: [\n    a, b\n  ]", '    command: "a\nb"'])(
  "YAML that only Compose takes is a warning: %j",
  (lines) => {
    const { problems } = readStack(findStack(project({ "compose.yaml": one("a", lines) }).root, {}));
    expect(problems).toMatchObject([{ severity: "warning", message: expect.stringContaining("unchecked") }]);
  },
);
