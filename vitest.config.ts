import { configDefaults, defineConfig } from "vitest/config";

/** These install packages, or wait for outside compilers, runners, linters and agents. */
const SLOW = [
  "e2e/{agents,faults,install,packages,registry,resident,starters,starts}.test.ts",
  "e2e/{audit,check,compose,context,format,hosts,mentor,personal,proof,schema,shell,territory,tests}.test.ts",
  "apps/cli/test/{ci,starter}.test.ts",
  "packages/{toolchains/src/compile,mode-check/src/compile/compilers}.test.ts",
  "packages/mode-tests/src/{honest,runners}.test.ts",
  "packages/mode-lint/src/linters.test.ts",
];

export default defineConfig({
  test: {
    setupFiles: ["scripts/seed-properties.ts"],
    maxWorkers: "100%",
    // Tests start real processes, and a slow machine is no failure.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: "quick",
          include: ["{api,apps,packages,e2e,examples}/**/*.test.ts"],
          exclude: [...configDefaults.exclude, ...SLOW],
        },
      },
      { extends: true, test: { name: "slow", include: SLOW } },
    ],
  },
});
