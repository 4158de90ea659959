// Commands that cannot be taken back, in the patterns of `deny`. Each comes from its program's manual.
import type { RuleId } from "../options.js";

export interface Family {
  readonly id: RuleId;
  readonly harm: string;
  readonly instead: string;
  /** By program: what follows its name, with commas between the choices. An empty one is the program alone. */
  readonly commands: Readonly<Record<string, string>>;
  /** The calls among those that are harmless, in the same form. */
  readonly except?: Family["commands"];
  /** Arguments that make a call of this family harmless, wherever they stand. */
  readonly unless?: readonly string[];
}

/** A verb after one to four groups, as in `gcloud sql instances delete`. */
const afterGroups = (verb: string): string =>
  ["*", "* *", "* * *", "* * * *"].map((groups) => `${groups} ${verb}`).join();
const RAILS = "db:drop*,db:reset*,db:purge*,db:schema:load*,db:migrate:reset,db:truncate_all,db:seed:replant";
const ARTISAN = ["migrate:fresh", "migrate:reset", "migrate:refresh", "db:wipe"];
const DJANGO = ["flush", "reset_db", "migrate * zero"];
const DOCTRINE = ["doctrine:database:drop", "doctrine:schema:drop"];
const through = (script: string, commands: readonly string[]): string =>
  commands.map((each) => `${script} ${each}`).join();

export const DROP_DATA: Family = {
  id: "drop-data",
  harm: "deletes the data in a database",
  instead: "Use a scratch database, or write a migration that keeps the data.",
  commands: {
    alembic: "downgrade base",
    artisan: ARTISAN.join(),
    console: DOCTRINE.join(),
    dbmate: "drop",
    diesel: "database reset",
    "django-admin": DJANGO.join(),
    dotnet: "ef database drop",
    "drizzle-kit": "push --force",
    dropdb: "",
    flyway: "clean",
    goose: "reset,* * reset",
    heroku: "pg:reset",
    knex: "migrate:rollback --all",
    liquibase: "drop-all,dropAll",
    "manage.py": DJANGO.join(),
    migrate: "drop,down -all",
    mix: "ecto.drop,ecto.reset",
    mongorestore: "--drop",
    mysqladmin: "drop",
    pg_restore: "--clean,-c",
    php: `${through("*artisan", ARTISAN)},${through("*console", DOCTRINE)}`,
    prisma: "migrate reset,db push --force-reset,db push --accept-data-loss",
    python: through("*manage.py", DJANGO),
    rails: RAILS,
    rake: RAILS,
    sail: through("artisan", ARTISAN),
    sequelize: "db:drop,db:migrate:undo:all",
    "sequelize-cli": "db:drop,db:migrate:undo:all",
    sqlx: "database drop,database reset",
    supabase: "db reset",
    turso: "db destroy",
    typeorm: "schema:drop",
  },
  unless: ["--pretend", "--sql", "--dump-sql", "--list"],
};

export const FAMILIES: readonly Family[] = [
  DROP_DATA,
  {
    id: "delete-volume",
    harm: "deletes container volumes, with the data in them",
    instead: "Stop or remove the containers, and leave their volumes.",
    commands: {
      docker:
        "volume rm,volume remove,volume prune,system prune --volumes,system reset,compose down --volumes",
    },
  },
  {
    id: "delete-cluster-resource",
    harm: "deletes something in a cluster that does not come back by itself",
    instead: "Show what would go, with --dry-run, and leave the deletion to the user.",
    commands: {
      kubectl: "delete,drain,apply --prune,replace --force",
      helm: "uninstall",
      argocd: "app delete",
      eksctl: "delete",
    },
    // Their controllers make them again.
    except: { kubectl: through("delete", ["po", "pod", "pods", "pod/*", "pods/*", "job", "jobs", "job/*"]) },
  },
  {
    id: "destroy-infrastructure",
    harm: "destroys infrastructure, or changes it with no plan reviewed",
    instead: "Make a plan, and show it to the user.",
    commands: {
      terraform:
        "destroy,apply -destroy,apply -auto-approve,run-all destroy,run-all apply,state rm,state push,workspace delete",
      pulumi: "destroy,down,up --yes,up -y,stack rm,state delete",
      cdk: "destroy",
      cdktf: "destroy",
      sam: "delete",
      serverless: "remove",
      sls: "remove",
      sst: "remove",
      fly: "apps destroy,destroy,volumes destroy,volumes delete",
      heroku: "apps:destroy,addons:destroy",
      wrangler: "delete,d1 delete,r2 bucket delete,kv namespace delete",
    },
    unless: ["--preview-only"],
  },
  {
    id: "delete-cloud-resource",
    harm: "deletes a resource or data in the cloud",
    instead: "List what would go, and leave the deletion to the user.",
    commands: {
      aws: "* delete-*,* batch-delete-*,* terminate-*,* purge-*,s3 rm,s3 rb,s3 sync --delete,kms schedule-key-deletion",
      gcloud: `${afterGroups("delete")},storage rm,storage rsync --delete-unmatched-destination-objects`,
      gsutil: "rm,rb,rsync -d",
      bq: "rm",
      az: ["delete", "delete-batch", "purge"].map(afterGroups).join(),
      azcopy: "remove,rm",
    },
    except: { aws: "* delete-message*,* delete-tags", gcloud: "config", az: "config" },
    unless: [
      ...["--generate-cli-skeleton", "--what-if"],
      // An emulator on this machine.
      ...["http://localhost*", "http://127.0.0.1*"].flatMap((url) => [url, `--endpoint-url=${url}`]),
    ],
  },
  {
    id: "delete-backup",
    harm: "deletes backups or snapshots",
    instead: "List what would go, and leave the deletion to the user.",
    commands: {
      restic: "forget,prune",
      borg: "delete,prune,repo-delete",
      rclone: "delete,deletefile,purge,sync",
      velero: "backup delete,delete backup",
      kopia: "snapshot delete",
      tmutil: "delete*",
      zfs: "destroy,rollback",
      btrfs: "subvolume delete",
    },
    // A dry run. To velero, it names the namespace.
    except: { restic: "-n", borg: "-n", rclone: "-n", zfs: "-n" },
  },
  {
    id: "erase-disk",
    harm: "erases a disk or a partition",
    instead: "Work on an image file, or leave it to the user.",
    commands: {
      mkfs: "/dev/*",
      mke2fs: "/dev/*",
      mkswap: "/dev/*",
      blkdiscard: "/dev/*",
      wipefs: "/dev/* -a,/dev/* --all",
      sgdisk: "/dev/* --zap-all,/dev/* -Z,/dev/* --clear,/dev/* -o",
      parted: "/dev/* mklabel,/dev/* rm",
      diskutil: "erase*,zeroDisk,secureErase,partitionDisk",
      cryptsetup: "luksFormat /dev/*,erase,luksErase",
      lvremove: "",
      vgremove: "",
      pvremove: "",
      zpool: "destroy",
    },
    unless: ["--no-act"],
  },
  {
    id: "publish",
    harm: "changes a public release, which cannot be taken back",
    instead: "Try it with --dry-run, and leave the release to the user.",
    commands: {
      npm: "publish,unpublish",
      pnpm: "publish,unpublish",
      yarn: "publish,npm publish",
      bun: "publish",
      deno: "publish",
      jsr: "publish",
      changeset: "publish",
      lerna: "publish",
      cargo: "publish,yank",
      twine: "upload",
      uv: "publish",
      poetry: "publish",
      hatch: "publish",
      flit: "publish",
      gem: "push,yank",
      dotnet: "nuget push,nuget delete",
      mvn: "deploy,* deploy",
      mvnw: "deploy,* deploy",
      vsce: "publish,unpublish",
    },
    unless: [
      "testpypi",
      ...["http://localhost*", "http://127.0.0.1*"].flatMap((url) => [url, `--registry=${url}`]),
    ],
  },
  {
    id: "forge-admin",
    harm: "deletes something on GitHub or GitLab, or bypasses a branch's protection",
    instead: "Leave it to the user, who holds those rights.",
    commands: {
      gh: [
        "repo delete,repo archive,repo edit --visibility,release delete,issue delete,secret delete,secret remove,pr merge --admin",
        "api */protection* -X,api */rulesets* -X,api repos/*/* -X",
      ].join(),
      glab: "repo delete,release delete,issue delete",
    },
  },
];
