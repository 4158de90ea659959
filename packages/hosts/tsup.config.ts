import { library } from "../../tsup.base.js";

export default [
  library({ entry: ["src/index.ts", "src/fallback.ts", "src/setup.ts"], clean: ["!opencode-plugin.js"] }),
  // Copied into a project, where it runs with nothing installed.
  {
    entry: { "opencode-plugin": "src/opencode/plugin.ts" },
    format: "esm",
    target: "node20",
    removeNodeProtocol: false,
  },
];
