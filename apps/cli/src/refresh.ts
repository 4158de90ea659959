// The launcher runs this in a process of its own when the cache is stale: `node refresh.js <root>`.
import { fileURLToPath } from "node:url";
import { messageOf } from "@nerviz/basics";
import { buildOnce } from "./one-rebuild.js";

let failure: string | undefined = "the config or a mode ended the process";
// Whatever the project's own code does, the exit code says whether the cache was written.
process.on("exit", () => {
  if (failure !== undefined) console.error(failure);
  process.exitCode = failure === undefined ? 0 : 1;
});
const root = process.argv[2] ?? process.cwd();
// A process that only waits for another's build never loads the compiler.
const build = async (): Promise<void> =>
  (await import("@nerviz/compiler")).refresh(root, fileURLToPath(import.meta.url));
failure = await buildOnce(root, build).then(() => undefined, messageOf);
process.exit();
