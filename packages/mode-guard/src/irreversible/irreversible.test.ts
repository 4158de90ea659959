// No command here is ever run.
import { scenario } from "@nerviz/testing";
import { test } from "vitest";
import guard from "../index.js";

const files = {
  "package.json": {
    scripts: { "db:reset": "prisma migrate reset", again: "npm run again", fresh: "npm run db:reset" },
  },
  "apps/api/package.json": {
    name: "@shop/api",
    scripts: { "db:wipe": "rm -rf dist && dropdb shop", prebuild: "true" },
  },
  "reset.sql": "-- Start over\nDROP SCHEMA public CASCADE;\n",
};

test.for([
  [
    "drop-data",
    [
      'psql "$URL" -c "drop table users"',
      "psql -f reset.sql; true",
      "mysql shop < reset.sql",
      "echo 'DELETE FROM users' | mysql shop",
      "psql -c 'update users set admin = true'",
      "psql -c 'begin; alter table a drop column b; commit'",
      "kubectl exec -i db-0 -- psql <<SQL\ntruncate $TABLE;\nSQL",
      "sqlite3 shop.db 'delete from a where 1=1'",
      "redis-cli -n 2 FLUSHDB",
      "mongosh shop --eval 'db.users.deleteMany({})'",
      "bin/rails db:reset",
      "uv run manage.py flush",
      "php artisan migrate:fresh --seed",
      "pnpm prisma migrate reset",
      "npm run fresh",
      "pnpm --filter api db:wipe",
      "yarn workspace @shop/api db:wipe",
      "npm run db:wipe -w apps/api",
      "npx turbo run db:wipe",
    ],
    [
      "psql -c \"select 'drop table a'\" -c 'delete from a where id = 1'",
      "psql -c 'begin; drop table a; rollback'",
      "psql -c 'create temp table t (a int); drop table t'",
      "psql -c 'alter table a drop constraint b; drop index c'",
      "psql -c 'drop database shop_test'; dropdb shop_test; psql -d shop_test -f reset.sql",
      "sqlite3 :memory: 'drop table a'; sqlite3 /tmp/a.db 'drop table a'",
      "redis-cli get flushall",
      "RAILS_ENV=test rails db:reset; php artisan migrate:fresh --env=testing",
      "prisma migrate reset --help; prisma migrate deploy; npm run again; cat reset.sql",
    ],
  ],
  [
    "delete-volume",
    [
      "docker-compose down --volumes",
      "podman volume prune -f",
      "ssh -p 22 host docker volume rm a",
      "docker system prune -a --volumes",
    ],
    ["docker compose down; docker volume ls; docker system prune; docker run -v a:/a x"],
  ],
  [
    "delete-cluster-resource",
    ["kubectl -n shop delete pvc data", "kubectl delete -f app.yaml", "helm delete shop"],
    ["kubectl delete pod web-1; kubectl delete ns a --dry-run=client; helm template .; kubectl get ns"],
  ],
  [
    "destroy-infrastructure",
    ["terraform -chdir=infra destroy", "tofu apply --auto-approve", "pulumi destroy", "npx cdk destroy"],
    ["terraform plan -destroy; terraform apply reviewed.plan; pulumi preview"],
  ],
  [
    "delete-cloud-resource",
    [
      "aws --profile a rds delete-db-instance --x y",
      "aws s3 sync . s3://a --delete",
      "gcloud sql instances delete a",
      "az group delete -n a",
    ],
    [
      "aws s3 rm s3://a/b --dryrun; aws s3 ls; aws sqs delete-message; aws --endpoint-url=http://localhost:4566 s3 rb s3://a",
    ],
  ],
  [
    "delete-backup",
    ["restic -r a forget --keep-last 1", "rclone purge a:b"],
    ["restic snapshots; rclone sync -n a b:"],
  ],
  [
    "erase-disk",
    ["sudo mkfs.ext4 /dev/sdb1", "dd if=a.iso of=/dev/nvme0n1", "cat a > /dev/sda", "wipefs -a /dev/sdb"],
    ["mkfs.ext4 disk.img; dd if=/dev/sda of=/tmp/a; wipefs /dev/sdb"],
  ],
  [
    "publish",
    ["pnpm -r publish", "cargo publish", "python -m twine upload dist/a"],
    ["npm publish --dry-run; npm pack; npm run publish"],
  ],
  [
    "forge-admin",
    [
      "gh repo delete a/b",
      "gh pr merge --admin",
      "gh api --method PUT repos/a/b/branches/main/protection",
      "gh api -X DELETE repos/a/b",
    ],
    [
      "gh pr merge 1; gh api repos/a/b/branches/main/protection; gh api -X DELETE repos/a/b/issues/comments/1",
    ],
  ],
])("%s", async ([id, harmful, harmless]) => {
  await scenario({ modes: [guard], files }, async (session) => {
    for (const command of harmful) await session.shell(command).asks(`[${id}]`);
    for (const command of harmless) await session.shell(command).passes();
  })();
  await scenario({ modes: [guard], files, options: { guard: { rules: { [id]: "off" } } } }, (session) =>
    session.shell(harmful[0]).passes(),
  )();
});

test(
  "a harmless word excuses a call only in its own place",
  scenario({ modes: [guard] }, async (session) => {
    for (const command of [
      "kubectl delete deployment api -n jobs",
      "kubectl delete namespace jobs",
      "velero backup delete nightly -n velero",
      "gcloud secrets delete config",
      "pg_restore --clean -d production tmp_backup",
      "mongorestore --drop --archive=test.gz",
      "psql -c 'alter table files drop checksum'",
    ])
      await session.shell(command).asks();
    for (const command of [
      "kubectl -n shop delete -l app=api pods",
      "kubectl delete job/report -n shop",
      "restic forget -n --keep-last 1",
      "DATABASE_URL=postgres://localhost/shop_test typeorm schema:drop -d src/data-source.ts",
      "gcloud config configurations delete old",
      "pg_restore --clean --dbname=shop_test backup.dump",
      "psql -c 'alter table files drop check positive'",
    ])
      await session.shell(command).passes();
  }),
);
