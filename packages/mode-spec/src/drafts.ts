import { block, type Verdict, type WriteEvent } from "@nerviz/core";
import { idIn, isSpec, type SpecContext } from "./options.js";
import { isApproved } from "./status.js";
import { taskOf } from "./task.js";

export async function judgeCode(
  { path, root }: WriteEvent,
  context: SpecContext,
): Promise<Verdict<"block"> | undefined> {
  const { options, store, read } = context;
  const task = taskOf(context);
  const holds = (spec: string): boolean => isApproved(read(`${root}/${spec}`) ?? read(spec));
  // Listing the specs runs git, so the one that has let a write through is asked first.
  const known = store.get<string>(`spec of ${task}`);
  if (known && holds(known)) return undefined;

  const specs = (await context.files()).filter(
    (each) => isSpec(each, options) && (!task || idIn(each, options) === task),
  );
  const approved = specs.find(holds);
  if (approved) store.set(`spec of ${task}`, approved);
  if (approved || specs.length === 0) return undefined;
  return block(
    `${path} is not written, because ${specs[0]} is still a draft.\nStop, and tell the user: code is written once they have approved the spec.`,
    { rule: "code-for-draft" },
  );
}
