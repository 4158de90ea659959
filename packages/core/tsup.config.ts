import { copyFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { library } from "../../tsup.base.js";

export default library({
  entry: ["src/index.ts", "src/engine.ts"],
  noExternal: ["picomatch"],
  onSuccess: () =>
    copyFile(createRequire(import.meta.url).resolve("picomatch/LICENSE"), "dist/picomatch.LICENSE"),
});
