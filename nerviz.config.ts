// This repository's import directions, which `npm test` holds with `nerviz check`.
// Do not run `nerviz build` here: no hook is registered in this repository.
import { defineConfig } from "nerviz";

const NOT_TESTS = ["!**/*.test.ts", "!**/fixture.ts"];
const LIBRARIES = "packages/{basics,git,markdown,secrets,shell,toolchains}/**";
const CONTRACT = "packages/core/src/index.ts";

export default defineConfig({
  modes: {
    check: {
      commands: [],
      boundaries: [
        {
          in: ["packages/mode-{module}/src/**", ...NOT_TESTS],
          allowOnly: [CONTRACT, LIBRARIES],
          forbidPackages: "@nerviz/core/internal",
          reason: "A mode of ours has no access that a third party's lacks, and imports no other mode.",
        },
        {
          in: ["packages/{basics,git,markdown,secrets,shell,toolchains}/src/**", ...NOT_TESTS],
          allowOnly: [CONTRACT, "packages/basics/**"],
          reason: "A library holds no policy.",
        },
        { in: ["packages/core/src/**", ...NOT_TESTS], allowOnly: LIBRARIES, reason: "Core knows no mode." },
        { in: ["packages/core/src/contract/**"], allowOnly: [], reason: "The contract stands alone." },
        { in: ["packages/compiler/src/**", ...NOT_TESTS], allowOnly: "packages/{basics,core}/**" },
        {
          in: ["apps/cli/src/**"],
          forbid: "packages/mode-*/**",
          reason: "The CLI finds modes through the config.",
        },
      ],
    },
  },
});
