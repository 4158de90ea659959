import { appendFileSync, cpSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openProject } from "@nerviz/compiler/project";
import { answer } from "@nerviz/runtime";
import { ALL_MODES, FILES } from "../all-modes.js";
import type { Case } from "../case.js";
import { ROUND, type Subject } from "../measure.js";
import { Project } from "../project.js";

const MOST_GROWTH = 12;

export async function casesIn(folder: string): Promise<Case[]> {
  const [few, many] = [await ledgerBytes(50, folder), await ledgerBytes(500, folder)];
  console.log(
    `The ledger of 50 agents has ${few} bytes, and that of 500 has ${many}: ${(many / few).toFixed(1)} times as many.\n`,
  );
  if (many > MOST_GROWTH * few) process.exitCode = 1;
  const short = await stopAfter(1000, folder);
  return [short, { ...(await stopAfter(10_000, folder)), against: { other: short, limit: MOST_GROWTH } }];
}

/** The events that lead up to a case go through the same core in this process, which is far faster. */
async function senderTo(project: Project): Promise<(subject: Subject, round: number) => Promise<unknown>> {
  const engine = await openProject(project.root, "");
  return ({ input = "" }, round) => answer(input.replaceAll(ROUND, String(round)), engine);
}

/** One turn, in which edits of a few files and commands take turns. */
async function stopAfter(events: number, folder: string): Promise<Case> {
  const project = new Project(join(folder, `turn-${events}`), ALL_MODES, FILES);
  const send = await senderTo(project);
  await send(project.event("long", "UserPromptSubmit", { prompt: "go on" }), 0);
  for (let round = 0; round < events / 2; round++) {
    const file = `notes-${round % 10}.txt`;
    const call =
      round % 2 ? project.call("long", "Bash", { command: "npm test" }) : project.write("long", file);
    await send(call, round);
    if (round % 2 === 0) writeFileSync(join(project.root, file), String(round));
    await send(project.after(call), round);
  }
  const [state, saved] = [join(project.root, ".nerviz"), join(folder, `state-${events}`)];
  const parts = ["state", "modes"];
  for (const part of parts) cpSync(join(state, part), join(saved, part), { recursive: true });
  const prepare = (): void => {
    for (const part of parts) {
      rmSync(join(state, part), { recursive: true });
      cpSync(join(saved, part), join(state, part), { recursive: true });
    }
  };
  return {
    name: `A stop after ${events.toLocaleString("en")} events`,
    subject: { ...project.event("long", "Stop", {}), prepare, prints: true, maxRounds: 10 },
  };
}

/** One run, with a stop of the main thread after each agent. */
async function ledgerBytes(agents: number, folder: string): Promise<number> {
  const project = new Project(join(folder, `agents-${agents}`), { modes: { audit: {} } });
  const send = await senderTo(project);
  const transcripts = join(folder, `transcript-${agents}`);
  const event = (name: string, fields = {}): Promise<unknown> =>
    send(project.event("run", name, { transcript_path: `${transcripts}.jsonl`, ...fields }), 0);
  mkdirSync(join(transcripts, "subagents"), { recursive: true });
  await event("UserPromptExpansion", { command_name: "feature" });
  for (let index = 0; index < agents; index++) {
    const agent = { agent_id: `a${index}`, agent_type: "developer" };
    const message = { id: `m${index}`, model: "claude-opus-5", usage: { output_tokens: 9 } };
    await event("SubagentStart", agent);
    appendFileSync(
      join(transcripts, `subagents/agent-a${index}.jsonl`),
      `${JSON.stringify({ type: "assistant", timestamp: new Date().toISOString(), message })}\n`,
    );
    await event("SubagentStop", agent);
    await event("Stop");
  }
  await event("SessionEnd");
  return statSync(join(project.root, ".nerviz/audit/ledger/run.jsonl")).size;
}
