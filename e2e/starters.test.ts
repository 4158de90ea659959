// One starter for each stack, with its real tools. `STARTERS=all` runs every blueprint.
import { spawn } from "node:child_process";
import { on } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { builtInBlueprints } from "@nerviz/blueprints";
import { expect, test } from "vitest";
import { needs } from "../packages/toolchains/test/projects.js";
import { skipBecause } from "./rig/needs.js";
import { commitAll, run, scratchFolder } from "./rig/scratch.js";

const MAVEN = "/usr/share/maven-repo";
/** By the pom's property. Debian's versions are older than the starter's own. */
const FROM_DEBIAN = {
  jackson: "com/fasterxml/jackson/core/jackson-databind",
  hikari: "com/zaxxer/HikariCP",
  slf4j: "org/slf4j/slf4j-simple",
  postgresql: "org/postgresql/postgresql",
  h2: "com/h2database/h2",
  junit: "org/junit/jupiter/junit-jupiter-engine",
  ...Object.fromEntries(
    ["resources", "compiler", "surefire", "jar", "dependency"].map((name) => [
      name,
      `org/apache/maven/plugins/maven-${name}-plugin`,
    ]),
  ),
};

/** Each builds and tests, and gives the command that starts the service. */
const STACKS = {
  typescript(root) {
    for (const words of ["install --no-audit", "run lint", "run build", "test"])
      run(root, "npm", ...words.split(" "));
    return [
      process.execPath,
      JSON.parse(readFileSync(join(root, "package.json"), "utf8"))
        .scripts.start.split(" ")
        .at(-1),
    ];
  },
  python(root, context) {
    needs(context, "fastapi", "ruff");
    const python = join(
      process.env.PATH.split(delimiter).find((folder) => existsSync(join(folder, "fastapi"))),
      "python",
    );
    for (const words of ["check", "format --check"]) run(root, "ruff", ...words.split(" "));
    for (const module of ["mypy", "pytest"]) run(root, python, "-m", module);
    return [python, "-m", /python -m (\S+)/.exec(readFileSync(join(root, "README.md"), "utf8"))[1]];
  },
  java(root, context) {
    needs(context, "mvn", "javac");
    const versions = Object.entries(FROM_DEBIAN).map(([name, path]) => {
      if (!existsSync(join(MAVEN, path))) skipBecause(context, `Debian's ${path} is not installed`);
      const newest = readdirSync(join(MAVEN, path))
        .filter((each) => /^[\d.]+$/.test(each))
        .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
        .at(-1);
      return `-D${name}.version=${newest}`;
    });
    expect(
      run(root, "mvn", "--offline", "--batch-mode", `-Dmaven.repo.local=${MAVEN}`, ...versions, "package"),
    ).toContain("Tests run: 6, Failures: 0");
    return [
      "java",
      "-cp",
      "target/accounts.jar:target/dependency/*",
      /\S+\.Main/.exec(readFileSync(join(root, "README.md"), "utf8"))[0],
    ];
  },
};

const SAMPLES = { typescript: "hexagonal", python: "modular-monolith", java: "layered" };
const cases = Object.entries(SAMPLES).flatMap(([stack, sample]) =>
  (process.env.STARTERS === "all" ? builtInBlueprints().map(({ id }) => id) : [sample]).map((blueprint) => ({
    stack,
    blueprint,
  })),
);

test.for(cases)(
  "$stack on $blueprint builds, passes its tests and answers a request",
  { timeout: 300_000 },
  async ({ stack, blueprint }, context) => {
    const root = scratchFolder(context);
    run(
      root,
      process.execPath,
      resolve("apps/cli/bin/nerviz.js"),
      "export",
      ".",
      "--starter",
      "--stack",
      stack,
      "--blueprint",
      blueprint,
    );
    commitAll(root);
    const [program, ...args] = STACKS[stack](root, context);
    expect(run(root, "git", "status", "--porcelain").replace("?? package-lock.json\n", "")).toBe("");

    const DATABASE_URL = /^DATABASE_URL=(.*)/m.exec(readFileSync(join(root, ".env.example"), "utf8"))[1];
    const service = spawn(program, args, {
      cwd: root,
      env: { PATH: process.env.PATH, PYTHONPATH: "src", PORT: "0", DATABASE_URL },
    });
    context.onTestFinished(() => void service.kill("SIGKILL"));
    let log = "";
    for await (const [chunk] of on(stack === "typescript" ? service.stdout : service.stderr, "data", {
      close: ["end"],
    })) {
      log += chunk;
      if (/127\.0\.0\.1:\d+\D/.test(log)) break;
    }
    const url = /http:\/\/127\.0\.0\.1:\d+/.exec(log)?.[0];
    expect(url, log).toBeDefined();

    const { id } = await (await fetch(`${url}/accounts`, { method: "POST" })).json();
    const headers = { "Idempotency-Key": "first", "Content-Type": "application/json" };
    const booked = await fetch(`${url}/accounts/${id}/entries`, {
      method: "POST",
      headers,
      body: '{"amountCents": 500}',
    });
    expect([booked.status, await booked.json()]).toEqual([201, { amountCents: 500, balanceCents: 500 }]);
    expect(await (await fetch(`${url}/health`)).json()).toEqual({ status: "up" });
  },
);
