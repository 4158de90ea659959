// This repository's import directions, which `npm test` holds with `nerviz check`.
// Do not run `nerviz build` here: no hook is registered in this repository.
import { defineConfig } from "nerviz";

const NOT_TESTS = ["!**/*.test.ts", "!**/fixture.ts"];
const LIBRARIES = "packages/{basics,git,markdown,secrets,shell,toolchains}/**";
const CONTRACT = "packages/core/src/index.ts";
/** Each imports only those before it. */
const CORE_LAYERS = ["contract", "ports", "paths", "session", "effects", "dispatch"];
const PACKAGE_LAYERS = ["core", "hosts", "changes", "runtime", "compiler", "testing"];

export default defineConfig({
  modes: {
    check: {
      commands: [],
      boundaries: [
        {
          in: ["packages/mode-{module}/src/**", ...NOT_TESTS],
          allowOnly: [CONTRACT, LIBRARIES],
          forbidPackages: "@nerviz/core/engine",
          reason: "A mode of ours has no access that a third party's lacks, and imports no other mode.",
        },
        {
          in: ["packages/{basics,git,markdown,secrets,shell,toolchains}/src/**", ...NOT_TESTS],
          allowOnly: [CONTRACT, "packages/basics/**"],
          reason: "A library holds no policy.",
        },
        ...PACKAGE_LAYERS.map((name, index) => ({
          in: [`packages/${name}/src/**`, ...NOT_TESTS],
          allowOnly: [LIBRARIES, ...PACKAGE_LAYERS.slice(0, index).map((below) => `packages/${below}/**`)],
          reason: "Imports point one way. Core knows no host, and none of these knows a mode.",
        })),
        ...CORE_LAYERS.map((name, index) => ({
          in: [`packages/core/src/${name}/**`, ...NOT_TESTS],
          allowOnly: [
            LIBRARIES,
            "packages/core/src/deadline.ts",
            ...CORE_LAYERS.slice(0, index).map((below) => `packages/core/src/${below}/**`),
          ],
          forbidPackages: ["fs", "child_process"],
          reason: "Core's folders are layers, and it is handed its state and its programs.",
        })),
        {
          in: ["apps/cli/src/**"],
          forbid: "packages/mode-*/**",
          reason: "The CLI finds modes through the config.",
        },
      ],
    },
  },
});
