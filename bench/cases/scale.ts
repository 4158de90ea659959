import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openProject } from "@nerviz/compiler/project";
import { answer } from "@nerviz/runtime";
import { ALL_MODES, FILES } from "../all-modes.js";
import type { Case } from "../case.js";
import { ROUND, type Subject } from "../measure.js";
import { Project } from "../project.js";

const MANY_FILES = 100_000;
const MANY_EVENTS = 5000;
const EVENTS_A_TURN = 50;

export async function casesIn(folder: string): Promise<Case[]> {
  return [...inLargeRepository(folder), ...(await inLongSession(folder)), afterConfigEdit(folder)];
}

function inLargeRepository(folder: string): Case[] {
  const files = Array.from({ length: MANY_FILES }, (_, n) => [`lib/d${n % 1000}/f${n}.txt`, ""]);
  const project = new Project(join(folder, "large"), ALL_MODES, { ...FILES, ...Object.fromEntries(files) });
  const status: Case = {
    name: "`git status` in 100,000 files",
    subject: { program: "git", args: ["status", "--porcelain"], cwd: project.root, maxRounds: 20 },
  };
  const prompt = project.event("large", "UserPromptSubmit", { prompt: "go on", prompt_id: ROUND });
  project.send(project.event("idle", "UserPromptSubmit", { prompt: "why?" }));
  const beyond = { other: status, limit: 1.5 };
  return [
    status,
    { name: "A prompt there", subject: { ...prompt, maxRounds: 20 }, beyond },
    {
      name: "A Stop with nothing to do there",
      subject: { ...project.event("idle", "Stop", {}), maxRounds: 20 },
      beyond,
    },
  ];
}

/** The events that lead up to it go through the same core in this process, which is a hundred times faster. */
async function inLongSession(folder: string): Promise<Case[]> {
  const project = new Project(join(folder, "long"), ALL_MODES, FILES);
  const engine = await openProject(project.root, "");
  const eventAfter = async (session: string, count: number): Promise<Subject> => {
    const call = project.call(session, "Bash", { command: "npm test" });
    const turn = [
      project.event(session, "Stop", {}),
      project.event(session, "UserPromptSubmit", { prompt: "/design more", prompt_id: ROUND }),
    ];
    for (let sent = 0; sent < count - 1; sent += 2) {
      for (const { input = "" } of sent % EVENTS_A_TURN === 0 ? turn : [call, project.after(call)]) {
        await answer(input.replaceAll(ROUND, `earlier-${sent}`), engine);
      }
    }
    return call;
  };
  const early: Case = { name: "The 5th event of a session", subject: await eventAfter("short", 5) };
  return [
    early,
    {
      name: "The 5,000th",
      subject: await eventAfter("long", MANY_EVENTS),
      against: { other: early, limit: 1.1 },
    },
  ];
}

function afterConfigEdit(folder: string): Case {
  const project = new Project(join(folder, "edited"), ALL_MODES, FILES);
  const config = join(project.root, "nerviz.config.ts");
  let edits = 0;
  const prepare = (): void =>
    writeFileSync(config, readFileSync(config, "utf8").replace(/npm install\w*/, `npm install${++edits}`));
  return {
    name: "The first call after an edit to the config",
    subject: { ...project.call("edited", "Bash", { command: "ls" }), prepare, maxRounds: 10 },
    maxMs: 1000,
  };
}
