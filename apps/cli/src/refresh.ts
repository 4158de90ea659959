// The launcher runs this in a process of its own when the cache is stale: `node refresh.js <root>`.
import { fileURLToPath } from "node:url";
import { messageOf } from "@nerviz/basics";
import { refresh } from "@nerviz/compiler";

let failure: string | undefined = "the config or a mode ended the process";
// Whatever the project's own code does, the exit code says whether the cache was written.
process.on("exit", () => {
  if (failure !== undefined) console.error(failure);
  process.exitCode = failure === undefined ? 0 : 1;
});
failure = await refresh(process.argv[2] ?? process.cwd(), fileURLToPath(import.meta.url)).then(
  () => undefined,
  messageOf,
);
process.exit();
