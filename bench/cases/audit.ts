import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Case } from "../case.js";
import type { Subject } from "../measure.js";
import { Project } from "../project.js";

const CONFIG = { modes: { guard: {}, audit: {} } };
const MEGABYTE = 2 ** 20;
const RUNS = 10_000;
const RUNS_PER_SESSION = 4;

let replies = 0;

/** A reply and its tool's result, about 4 kB together. */
function exchange(): string {
  const [timestamp, id] = [new Date().toISOString(), `id${replies++}`];
  const usage = { input_tokens: 100, output_tokens: 50, cache_read_input_tokens: 30_000 };
  const call = { type: "tool_use", id, name: "Read", input: { file_path: "src/a.ts" } };
  const result = { type: "tool_result", tool_use_id: id, content: "const a = 1;\n".repeat(260) };
  return [
    { type: "assistant", timestamp, message: { id, model: "claude-opus-5", content: [call], usage } },
    { type: "user", timestamp, message: { content: [result] } },
  ]
    .map((row) => `${JSON.stringify(row)}\n`)
    .join("");
}

/** A session whose open run has a transcript of this size, all of it unread. */
class LongSession {
  readonly transcript: string;
  readonly stop: Subject;
  readonly end: Subject;
  /** Takes the session back to before its transcript was read. */
  readonly rewind: () => void;

  constructor(project: Project, name: string, megabytes: number) {
    this.transcript = join(project.root, "..", `${name}.jsonl`);
    const event = (kind: string, fields = {}): Subject =>
      project.event(name, kind, { transcript_path: this.transcript, ...fields });
    project.send(event("UserPromptSubmit", { prompt: "/feature" }));
    project.send(event("UserPromptExpansion", { command_name: "feature" }));
    const exchanges = Math.ceil(MEGABYTE / exchange().length);
    for (let written = 0; written < megabytes; written++)
      appendFileSync(this.transcript, Array.from({ length: exchanges }, exchange).join(""));
    [this.stop, this.end] = [event("Stop"), event("SessionEnd")];
    const files = ["json", "jsonl"].map((ending) =>
      join(project.root, ".nerviz/modes/audit", `${name}.${ending}`),
    );
    const saved = files.map((file) => [file, readFileSync(file)] as const);
    this.rewind = () => {
      for (const [file, content] of saved) writeFileSync(file, content);
    };
  }
}

function flushAfterAddition(project: Project, megabytes: number): Case {
  const { stop, transcript } = new LongSession(project, `grown-${megabytes}`, megabytes);
  project.send(stop);
  const prepare = (): void => appendFileSync(transcript, exchange());
  return { name: `Flush of a reply, after ${megabytes} MB`, subject: { ...stop, prepare } };
}

/** Copies of one real run with three nodes, each with the three lines of its start, its stop and its close. */
function longHistory(folder: string): Project {
  const project = new Project(join(folder, "history"), CONFIG);
  const { stop, end, transcript } = new LongSession(project, "model", 0);
  for (const skill of ["design", "build", "review"]) {
    project.send(project.call("model", "Skill", { skill }));
    appendFileSync(transcript, exchange());
  }
  for (const event of [stop, end]) project.send(event);
  const ledger = join(project.root, ".nerviz/audit/ledger");
  const lines = readFileSync(join(ledger, "model.jsonl"), "utf8");
  for (let run = 1; run < RUNS; run++) {
    const session = `s${Math.floor(run / RUNS_PER_SESSION)}`;
    appendFileSync(join(ledger, `${session}.jsonl`), lines.replaceAll("--feature--", `--feature--${run}`));
  }
  return project;
}

export function casesIn(folder: string): Case[] {
  const project = new Project(join(folder, "audited"), CONFIG);
  const [small, large] = [flushAfterAddition(project, 2), flushAfterAddition(project, 200)];
  const unread = new LongSession(project, "unread", 200);
  const afresh = { prepare: unread.rewind, maxRounds: 3 };
  const bash = { tool_name: "Bash", tool_input: { command: "git status --short" } };
  const write = { tool_name: "Write", tool_input: { file_path: join(project.root, "a.md"), content: "" } };
  project.send(project.event("calls", "UserPromptSubmit", { prompt: "go" }));
  const cli = ["node_modules/nerviz/dist/cli/bin/nerviz.js", "audit"];
  return [
    { name: "Allowed Bash, audited", subject: project.call("calls", "Bash", bash.tool_input), limit: 1.5 },
    { name: "After a Bash call, audited", subject: project.event("calls", "PostToolUse", bash), limit: 1.5 },
    { name: "After a Write, audited", subject: project.event("calls", "PostToolUse", write), limit: 1.5 },
    small,
    { ...large, against: { other: small, limit: 1.1 } },
    { name: "First read of 200 MB", subject: { ...unread.stop, ...afresh }, maxMb: 150 },
    { name: "SessionEnd with 200 MB unread", subject: { ...unread.end, ...afresh }, maxMs: 1500 },
    {
      name: "Summary of 10,000 runs",
      subject: { args: cli, cwd: longHistory(folder).root, prints: true, maxRounds: 10 },
      maxMs: 1000,
    },
  ];
}
