// Becomes .claude/hooks/nerviz.cjs under `build --vendor`, between the plan above it and the chunks below.

import { resolve } from "node:path";
import { runInThisContext } from "node:vm";
import { messageOf, readText } from "@nerviz/basics";
import type { Plan } from "@nerviz/core/engine";
import { HOST_FLAG, isPrompt, replyWhenOff } from "@nerviz/hosts/fallback";
import { readInput, writeReply } from "../process/stdio.js";
import { ensureWorkFolder } from "../state/folder.js";
import type { Chunk } from "./chunk-file.js";
import { linkChunks, modeLoader } from "./link.js";
import { isUnchanged, stampOf } from "./manifest.js";
import { THREAD_FLAG } from "./protocol.js";
import { keepBundle, runBundle } from "./run-bundle.js";
import { chunkIn, digestOfSource, type Vendored } from "./vendored-format.js";

declare const VENDORED: Vendored;

// Not __dirname, which would follow a symlinked .claude folder out of the project.
const ownFile = resolve(process.argv[1] ?? "");
const root = resolve(ownFile, "../../..");
const args = process.argv.slice(2);
let ownText: string | undefined;

async function answer(): Promise<void> {
  const input = readInput();
  try {
    const plan = isPrompt(input) ? withDrift(VENDORED) : VENDORED.plan;
    await runBundle(input, { root, require, entry: VENDORED.entry, plan, restore });
  } catch (error) {
    writeReply(
      replyWhenOff(input, `${messageOf(error)}\nRestore ${ownFile} from git, or build it again.`, args),
    );
  }
}

async function runCommand(argv: readonly string[]): Promise<void> {
  const plan = withDrift(VENDORED);
  const bundle = linkChunks(VENDORED.entry, (name) => runInThisContext(sourceOf(name)), require);
  await (await bundle.cli?.())?.main(argv, { root, plan, loadMode: modeLoader(bundle, plan) });
}

function withDrift({ plan, sources }: Vendored): Plan {
  const changed = Object.keys(sources).filter(
    (name) => digestOfSource(name, readText(`${root}/${name}`)) !== sources[name],
  );
  if (changed.length === 0) return plan;
  const text = plan.isPersonal
    ? `${changed.join(", ")} in ${root} has changed, and the old rules stay in force. Run \`nerviz build --user\`.`
    : `${changed.join(", ")} changed since the launcher was vendored, so the old rules stay in force. Run \`nerviz build\` from an install of Nerviz, and commit the launcher.`;
  return { ...plan, notices: [...plan.notices, { text, atEachPrompt: true }] };
}

function sourceOf(name: string): string {
  ownText ??= readText(ownFile) ?? "";
  return chunkIn(ownText, name);
}

function restore(name: string): Chunk {
  try {
    // The chunk is about to be cached there, and git must not see it.
    ensureWorkFolder(root);
  } catch {
    // It runs from this file then, only more slowly.
  }
  return { source: sourceOf(name), warmedBy: [] };
}

/** A host that sends its prompts to the resident hears of drift from there. */
function reside(): Promise<void> {
  const plan = withDrift(VENDORED);
  const stamps = Object.fromEntries(
    Object.keys(VENDORED.sources).map((name) => [name, stampOf(`${root}/${name}`)]),
  );
  return keepBundle({ root, require, entry: VENDORED.entry, plan, restore }, () => isUnchanged(stamps, root));
}

if (args[0] === THREAD_FLAG) void reside();
else void (args.length === 0 || args[0] === HOST_FLAG ? answer() : runCommand(args));
