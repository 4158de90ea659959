import { plural } from "@nerviz/basics/wording";
import type { CommandContext, Health } from "@nerviz/core";
import { health } from "@nerviz/core";
import { checkAll } from "./check-all.js";
import { isError } from "./fault.js";
import type { Options } from "./options.js";

export async function examine(context: CommandContext<Options>): Promise<Health[]> {
  const all = checkAll(await context.files(), context);
  const faulty = all.filter(({ faults }) => faults.some(isError));
  const total = plural(all.length, "file");
  if (faulty.length === 0) return [health.pass(`No error in the client's ${total}.`)];
  const text = `Errors in ${faulty.length} of the client's ${total}.`;
  return [health.warn(text, "`npx nerviz schema` lists them.")];
}
