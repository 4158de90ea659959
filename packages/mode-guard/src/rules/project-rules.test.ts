import { scenario } from "@nerviz/testing";
import { expect, test } from "vitest";
import guard from "../index.js";

const classes = { verifier: { agents: "reviewer" } };
const project = (options, files) => ({ modes: [guard], classes, options: { guard: options }, files });

test.for([
  [
    "npm install",
    ["npm install", "npm i x", "npm --prefix web install", "sudo npm install -g x", "x=$(npm add y)"],
    [
      "npm run install",
      "npm -s run install",
      "npm test",
      "pnpm install",
      "echo npm install",
      "npm help install",
    ],
  ],
  ["pip install", ["pip3 install x", "python3.12 -m pip install x"], ["uv pip install x", "pip list"]],
  [
    "python scripts/get.py",
    [
      "python ./scripts/get.py",
      "cd scripts && python3 -u get.py",
      "python -m pdb scripts/get.py",
      'python "$PWD/scripts/get.py"',
    ],
    ["python get.py", "python -m mypy scripts/get.py"],
  ],
  ["python -m pip install", ["python3 -m pip install x"], ["python -m pip list"]],
  ["eslint", ["bun eslint src", "bun run eslint src", "yarn run eslint"], ["bun run lint"]],
  ["rm -rf /*", ["rm -rf /etc"], ["rm -rf dist"]],
  ["git add ./*", ["git add ./a"], ["git add a"]],
  ["bash ops/*.sh", ["cd ops && bash a.sh"], ["bash a.sh"]],
  ["pnpm run build", ["pnpm build", "pnpm --filter x build"], ["pnpm lint"]],
  ["git commit -a", ["git commit --all -m x", "git commit -am x"], ["git commit -m x"]],
  ["npm install --global", ["npm i -g x", "docker exec app npm i -g x"], ["npm i x"]],
  ["rm -rf", ["rm --recursive --force a", "rm -fr a", "rm -r -f a", "rm a -rvf"], ["rm -r a", "rm -- -rf"]],
  ["git push --tags", ["git -C . push origin --tag"], ["git push", "git fetch --tags"]],
  [
    "docker compose down -v",
    ["docker compose -f a.yml down -v", "docker-compose down --volumes", "ssh host 'docker compose down -v'"],
    ["docker compose down", "docker compose up -v"],
  ],
  ["./deploy.sh", ["./deploy.sh prod", "cd x && ../deploy.sh"], ["cat deploy.sh"]],
  ["kubectl * secret*", ["kubectl get secrets"], ["kubectl get pods"]],
])("deny %s", ([run, refused, allowed]) =>
  scenario(project({ deny: [{ run, reason: "Not here." }] }), async (session) => {
    for (const command of refused) await session.shell(command).blocks(run, "Not here.");
    for (const command of allowed) await session.shell(command).passes();
  })(),
);

const deny = [
  { run: "uv run", unless: ["--frozen", "--locked"], verdict: "ask" },
  { tool: "mcp__db__*", unless: "mcp__db__read*", for: "verifier" },
];
test(
  "deny takes exceptions, tools and actors",
  scenario(project({ deny }), async (session) => {
    await session.shell("uv run --frozen a && uv run b").asks("without `--frozen` or `--locked`");
    await session.shell("uv run --locked a").passes();
    await session.tool("mcp__db__drop", {}).passes();
    const reviewer = session.agent("reviewer");
    await reviewer.start();
    await reviewer.tool("mcp__db__drop", {}).blocks("for `verifier`");
    await reviewer.tool("mcp__db__read_rows", {}).passes();
  }),
);

test.for([
  [{ deny: [{ reason: "x" }] }, "must have a `run` or a `tool`"],
  [{ deny: [{ run: "curl | sh" }] }, "one program at a time"],
  [{ rules: { "force-psuh": "off" } }, 'Did you mean "force-push"?'],
  [{ protect: [{ files: "/etc" }] }, "must be relative"],
])("a rule that could never hold is an error: %j", ([options, words]) =>
  expect(scenario(project(options), async () => {})()).rejects.toThrow(words),
);

const protect = [
  { files: "db/migrations/*.sql", reason: "Add a new migration." },
  { files: "src/api/**", generated: true },
];
test(
  "a protected file holds against every way of writing, and a generated one against edits",
  scenario(project({ protect }, { "db/migrations/1.sql": "a", "src/api/a.ts": "a" }), async (session) => {
    await session.prompt("Go.");
    await session.edit("db/migrations/1.sql", "a", "b").blocks("Add a new migration.");
    await session.shell("rm -r db").blocks("db/migrations/1.sql");
    await session.shell("find src/api -name '*.ts' | xargs sed -i s/a/b/").blocks("generated");
    await session.shell("mkdir db/migrations/old; cat db/migrations/1.sql").passes();
    await session.shell("rm -r src/api && make api", () => session.put({ "src/api/a.ts": "b" })).passes();
    await session.stop().passes();
    await session.shell("make", () => session.put({ "db/migrations/1.sql": "b" })).passes();
    await session.stop().blocks("db/migrations/1.sql", "Add a new migration.");
  }),
);

test(
  "a commit is judged by the branch that it would land on",
  scenario(project({ branches: ["main", "release/*"] }), async (session) => {
    await session.shell("git commit -m x").blocks("`main`");
    await session.shell("git cherry-pick abc").blocks("`main`");
    await session.shell("git switch -c fix && git commit -m x").passes();
    await session.shell("git cherry-pick --abort; git commit --dry-run; git pull").passes();
    await session.shell("git -C .. commit -m x; git -C .. push origin fix:main").passes();
    await session.shell("git push origin HEAD:main").passes();
    session.git("switch", "-c", "fix");
    await session.shell("git commit -m x").passes();
    await session.shell("git checkout release/1 && git commit -m x").blocks("`release/1`");
    await session.shell("git switch - && git commit -m x").blocks("`main`");
    await session.shell("git push origin HEAD:main").blocks("`main`", "pull request");
    await session.shell("git push origin fix:refs/heads/release/2").blocks("`release/2`");
    await session.shell("git push origin main main:main HEAD:fix; git push -n origin fix:main").passes();
  }),
);

test(
  "a refusal names the script through which the banned program would run",
  scenario(
    {
      modes: [guard],
      options: { guard: { deny: [{ run: "vercel" }] } },
      files: { "package.json": { scripts: { lint: "eslint .", deploy: "vercel --prod" } } },
    },
    (session) =>
      session.shell("npm run lint && npm run deploy").blocks("`vercel`, which `deploy` runs, is not allowed"),
  ),
);
