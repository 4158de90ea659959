id: python
name: Python
signs: [pyproject.toml, setup.py, requirements.txt]
layout: Folders are packages under `{package}`, which lies in `src/` or in the project's root. Tests go in `tests/`.
defaultPackage: app
roots: ["src/{package}", "{package}"]
importsBy: path
sources: [src/**, "{package}/**", migrations/**, alembic/**]
tests: ["**/tests/**", "**/test_*.py", "**/*_test.py", "**/conftest.py"]
manifests: [pyproject.toml, uv.lock, poetry.lock, requirements*.txt]
toolSettings: [ruff.toml, .ruff.toml, pytest.ini, setup.cfg, .python-version]
tools: a `pyproject.toml`, ruff, and pytest
frameworks:
  [
    django,
    flask,
    fastapi,
    starlette,
    litestar,
    aiohttp,
    sqlalchemy,
    sqlmodel,
    psycopg,
    psycopg2,
    asyncpg,
    sqlite3,
    pymongo,
    redis,
    celery,
    kafka,
    confluent_kafka,
    pika,
    requests,
    httpx,
    boto3,
  ]
extension: py
acceptanceTests: [tests/acceptance/**]
buildSteps: |
  - uses: astral-sh/setup-uv@v6
  - run: if [ -f pyproject.toml ]; then uv sync; else uv venv && uv pip install -r requirements.txt; fi
starter:
  tools: FastAPI, SQLAlchemy, Alembic, PostgreSQL, uv, pytest, ruff and mypy
  sources: src/{package}
  tests: tests
  database: postgresql+psycopg://app@{host}:5432/app
  commands: |
    uv sync   # and commit the lock file
    uv run pytest
    cp .env.example .env
    uv run python -m {{at bootstrap}}.main
  exemplars:
    error: shared/refusal.py
    entity: domain/account.py
    event: events/entry_booked.py
    usecase: usecases/accounts.py
    routes: inbound/account_routes.py
    store: outbound/sql_account_store.py
    relay: jobs/outbox_relay.py
    settings: bootstrap/settings.py
    server: bootstrap/server.py
    acceptance: tests/acceptance/test_accounts.py
    migration: root/migrations/versions/001_accounts.py
patterns:
  typed-errors:
    forbid: 'raise (Exception|RuntimeError)\b'
    refuses: ['raise Exception("too low")']
    passes: ['raise Refusal("rule", "too-low", "Too low.")']
  no-swallowed-errors:
    forbid: '^\s*except *:|^\s*except .*: *pass\b|suppress\((Base)?Exception\)'
    refuses: ["except:", "with suppress(Exception):"]
    passes: ["except KeyError as error:"]
  no-print:
    forbid: '(?<![\w.])print\('
    refuses: ['print("a")']
    passes: ['fingerprint("a")']
  one-place-for-settings:
    forbid: '\bos\.(environ|getenv)\b'
    refuses: ['port = os.environ["PORT"]']
    passes: ["port = settings.port"]
  no-float-money:
    forbid: '(price|amount|balance)\w*: *float\b'
    refuses: ["unit_price: float"]
    passes: ["latitude: float"]
  no-hidden-clock:
    forbid: '\b(datetime\.(now|utcnow|today)|date\.today|time\.time)\('
    refuses: ["at = datetime.now(UTC)"]
    passes: ["at = now"]
  no-type-escapes:
    forbid: '# *type: *ignore(?!\[)|\bcast\(Any\b'
    refuses: ["a = b  # type: ignore"]
    passes: ["import b  # type: ignore[import-untyped]"]
  no-sleep-in-tests:
    forbid: '\b(time|asyncio)\.sleep\((?!0\))'
    refuses: ["time.sleep(1)"]
    passes: ["done.wait(5)"]
  verified-tls:
    forbid: '\bverify *= *False|\bCERT_NONE\b|_create_unverified_context'
    refuses: ["Client(verify=False)"]
    passes: ["Client(verify=context)"]
  named-origins:
    forbid: 'allow_origins *= *\[["'']\*["'']\]|CORS_ALLOW_ALL_ORIGINS *= *True'
    refuses: ['allow_origins=["*"]']
    passes: ["allow_origins=settings.origins"]
  sql-parameters:
    forbid: '\bf"+\s*(select|insert|update|delete|SELECT|INSERT|UPDATE|DELETE) .*\b(where|set|WHERE|SET) .*([=<>] *''?|''%?)\{'
    refuses: ['text(f"select id from a where name = ''{name}''")']
    passes: ['text(f"select id from {TABLE} where name = :name")']
