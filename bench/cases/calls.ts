import { join, resolve } from "node:path";
import { ALL_MODES, FILES, LOOKING } from "../all-modes.js";
import type { Case } from "../case.js";
import type { Subject } from "../measure.js";
import { Project } from "../project.js";

const PEER = resolve("bench/peers/node_modules/cc-safety-net/dist/bin/cc-safety-net.js");
const BACKLOG = "docs/use-cases/BACKLOG.md";
const NOTES = "docs/use-cases/UC-1/notes.md";

export function casesIn(folder: string): Case[] {
  const inPhase = (name: string, config = ALL_MODES, flags: readonly string[] = []): Project => {
    const project = new Project(join(folder, name), config, FILES, flags);
    project.send(project.event("design", "UserPromptSubmit", { prompt: "/design refunds" }));
    return project;
  };
  const all = inPhase("all");
  const guarded = inPhase("guarded", { ...ALL_MODES, modes: { guard: {} } });
  const idle = {
    lint: {},
    require: { before: [{ command: "git push", run: ["make"] }] },
    spec: {},
    wiki: {},
  };
  const more = inPhase("more", { ...ALL_MODES, modes: Object.assign(idle, ALL_MODES.modes) });
  const vendored = inPhase("vendored", ALL_MODES, ["--vendor"]);
  const bash = (project: Project, command: string): Subject => project.call("design", "Bash", { command });
  const peer: Case = {
    name: "cc-safety-net 2.4.5, before the Bash that looks",
    subject: { ...bash(all, LOOKING), args: [PEER, "hook", "--coding-cli"] },
  };
  const against = { other: peer, limit: 0.55 };
  const around = (what: string, before: Subject): Case[] => [
    { name: `Before ${what}`, subject: before, limit: 1.5, maxExtraMb: 15 },
    { name: `After ${what}`, subject: all.after(before), limit: 1.5, maxExtraMb: 15 },
  ];
  const [beforeLooking, afterLooking] = around("Bash that looks", bash(all, LOOKING)) as [Case, Case];
  return [
    { ...beforeLooking, against },
    afterLooking,
    ...around("`npm test`", bash(all, "npm test 2>&1 | tail -20")),
    ...around("a Write", all.write("design", BACKLOG)),
    { name: "Before a Write beside a spec, once a script has run", subject: all.write("design", NOTES) },
    {
      name: "Before Bash with a loop",
      subject: bash(all, 'for f in *.md; do wc -l "$f"; done'),
    },
    { name: "A refused Write", subject: { ...all.write("design", "src/a.txt"), exitCode: 2, prints: true } },
    {
      name: "With lint, require, spec and wiki too, before the Bash that looks",
      subject: bash(more, LOOKING),
    },
    { name: "Vendored, before the Bash that looks", subject: bash(vendored, LOOKING) },
    { name: "Guard alone, before the Bash that looks", subject: bash(guarded, LOOKING), limit: 1.5, against },
    { name: "Guard alone, before a Write", subject: guarded.write("design", NOTES), limit: 1.5 },
    peer,
  ];
}
