id: typescript
name: TypeScript
signs: [tsconfig.json, package.json]
layout: Folders start at `src/`. A test lies beside its subject as `*.test.ts`, or under `test/`.
roots: [src]
importsBy: path
sources: [src/**, migrations/**, prisma/**, drizzle/**]
tests: ["**/*.test.*", "**/*.spec.*", "**/__tests__/**", test/**, tests/**]
manifests:
  [package.json, package-lock.json, pnpm-lock.yaml, pnpm-workspace.yaml, yarn.lock, bun.lock, bun.lockb]
toolSettings:
  [tsconfig*.json, biome.json, biome.jsonc, .prettier*, prettier.config.*, vitest.config.*, jest.config.*]
tools: strict `tsc`, Biome, and Vitest as the `test` script
frameworks:
  [
    express,
    fastify,
    koa,
    hono,
    next,
    react,
    "@nestjs",
    "@trpc",
    "@apollo",
    "@prisma",
    typeorm,
    sequelize,
    drizzle-orm,
    "@mikro-orm",
    knex,
    kysely,
    mongoose,
    mongodb,
    pg,
    mysql2,
    redis,
    ioredis,
    kafkajs,
    amqplib,
    bullmq,
    axios,
    "@aws-sdk",
  ]
extension: "{ts,tsx}"
acceptanceTests: [test/acceptance/**]
buildSteps: |
  - run: corepack enable
  - run: |
      if [ -f pnpm-lock.yaml ]; then pnpm install --frozen-lockfile
      elif [ -f yarn.lock ]; then yarn install
      else npm ci; fi
  - run: npm run build --if-present
starter:
  tools: Fastify, zod, PostgreSQL through pg, Vitest and Biome
  sources: src
  tests: test
  database: postgres://app@{host}:5432/app
  commands: |
    npm install   # and commit the lock file
    npm test
    cp .env.example .env
    npm run build && npm start
  exemplars:
    error: shared/refusal.ts
    entity: domain/account.ts
    event: events/entry-booked.ts
    usecase: usecases/accounts.ts
    routes: inbound/account-routes.ts
    store: outbound/sql-account-store.ts
    relay: jobs/outbox-relay.ts
    settings: bootstrap/settings.ts
    server: bootstrap/server.ts
    acceptance: tests/acceptance/accounts.test.ts
    migration: root/migrations/001_accounts.sql
patterns:
  typed-errors:
    forbid: 'throw new Error\('
    refuses: ['throw new Error("too low")']
    passes: ['throw new Refusal("rule", "too-low", "Too low.")']
  no-swallowed-errors:
    forbid: 'catch\s*(\([^)]*\))?\s*\{\s*\}|\.catch\(\(\w*\) => \{\s*\}\)'
    refuses: ["try { a() } catch {}", "a().catch(() => {})"]
    passes: ["a().catch((error) => log.error(error))"]
  no-print:
    forbid: '\bconsole\.(log|debug|info)\('
    refuses: ['console.log("a")']
    passes: ['log.info("a")']
  one-place-for-settings:
    forbid: '\bprocess\.env\b'
    refuses: ["const port = process.env.PORT"]
    passes: ["const port = settings.PORT"]
  no-float-money:
    forbid: 'parseFloat\(.*([pP]rice|[aA]mount|[bB]alance)|([pP]rice|[aA]mount|[bB]alance)\w*\.toFixed\('
    refuses: ["parseFloat(price)"]
    passes: ["parseFloat(latitude)"]
  no-hidden-clock:
    forbid: '\bnew Date\(\)|\bDate\.now\(\)'
    refuses: ["const at = new Date()"]
    passes: ["const at = new Date(now)"]
  no-type-escapes:
    forbid: '\bas any\s*([);,.\]]|$)|@ts-(ignore|nocheck)'
    refuses: ["(body as any).id"]
    passes: ["// as fast as any other"]
  no-sleep-in-tests:
    forbid: 'new Promise\(.*setTimeout|await (sleep|setTimeout)\('
    refuses: ["await sleep(100)"]
    passes: ["await vi.waitFor(done)"]
  verified-tls:
    forbid: "rejectUnauthorized: *false|NODE_TLS_REJECT_UNAUTHORIZED"
    refuses: ["connect({ rejectUnauthorized: false })"]
    passes: ["connect({ ca })"]
  named-origins:
    forbid: '(\borigin: *|Allow-Origin["''], *)["'']\*["'']'
    refuses: ['cors({ origin: "*" })']
    passes: ["cors({ origin: settings.ORIGINS })"]
  sql-parameters:
    forbid: '\.(query|exec|execute|raw)(<.*>)?\(\s*`\s*(select|insert|update|delete|SELECT|INSERT|UPDATE|DELETE) [^`]*([=<>] *''?|''%?)\$\{'
    refuses: ["db.query(`select id from a where name = '${name}'`)"]
    passes:
      [
        "db.query(`select id from ${TABLE} where name = $1`, [name])",
        "sql`select id from a where name = ${name}`",
      ]
