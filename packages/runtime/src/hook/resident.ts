// Becomes .claude/hooks/nerviz-resident.cjs. Users commit it, and it runs before anything is installed. It judges
// nothing itself: its threads run the launcher, so an edit or an upgrade needs no restart.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { attempt, type Fields } from "@nerviz/basics";
import type { Reply } from "@nerviz/core/engine";
import { payloadFromFields, replyWhenOff, textOfReply } from "@nerviz/hosts/fallback";
import { withinLimit } from "../process/stdio.js";
import { Pool } from "../resident/pool.js";
import { mcpServer, type Settle } from "../resident/server.js";

const launcher = resolve(process.argv[1] ?? "", "../nerviz.cjs");
/** They name another host, which sends each payload whole. */
const args = process.argv.slice(2);
const pool = new Pool(launcher);

function call(fields: Fields, settle: Settle): () => void {
  const input = withinLimit(args.length > 0 ? String(fields.payload) : payloadFromFields(fields));
  const answer = (reply: Reply): void => settle(textOfReply(reply));
  return pool.submit({
    input,
    args,
    answer,
    off: (problem) => (hasLeftTheProject() ? settle("") : answer(replyWhenOff(input, problem, args))),
    fail: (problem) => settle(new Error(`Nerviz failed on this call: ${problem}`)),
  });
}

/** A checkout has gone to a branch without Nerviz. The client still calls, by its local settings. */
function hasLeftTheProject(): boolean {
  const settings = attempt(() => readFileSync(resolve(launcher, "../../settings.json"), "utf8"));
  return args.length === 0 && !existsSync(launcher) && !settings?.includes("nerviz.cjs");
}

function leave(): void {
  pool.close();
  process.exit();
}

for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, leave);
process.stdout.on("error", leave);
createInterface({ input: process.stdin })
  .on(
    "line",
    mcpServer(call, (line) => process.stdout.write(line)),
  )
  .on("close", leave);
