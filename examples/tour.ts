// `npm start`. The calls are scripted; every verdict comes from the hook that `nerviz init` registered.
import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openSession, type Result } from "@nerviz/testing";
import { copyExample } from "./copy-example.js";
import { commitAll, story } from "./story.js";
import { INIT } from "./withdrawal.js";

const LABELS: Record<Result["verdict"], string> = { pass: "ok", ask: "ASKS THE USER", block: "REFUSED" };
const LINES_SHOWN = 12;

function indented(text: string): string {
  return text.trimEnd().replace(/^(?=.)/gm, "    ");
}

/** A long text loses its middle. */
function shortened(text: string): string {
  const lines = text.split("\n").filter(Boolean);
  if (lines.length <= LINES_SHOWN + 1) return lines.join("\n");
  const gap = `… ${lines.length - LINES_SHOWN} more lines`;
  return [...lines.slice(0, LINES_SHOWN / 2), gap, ...lines.slice(-LINES_SHOWN / 2)].join("\n");
}

const root = realpathSync(mkdtempSync(join(tmpdir(), "nerviz-bank-")));
try {
  console.log(
    "A scratch copy of examples/bank. The calls are scripted, and the verdicts are the real hook's.",
  );
  console.log(`\n$ nerviz ${INIT.join(" ")}\n${indented(shortened(copyExample("bank", root, INIT)))}`);
  const session = openSession(root);
  session.git("init");
  commitAll(session, "Start");
  for (const [index, [title, steps]] of Object.entries(story(session)).entries()) {
    console.log(`\n${index + 1}. ${title}`);
    for (const [who, does, play] of steps) {
      const { verdict, reason, note, warning } = await play();
      console.log(
        `${`${who}:`.padEnd(11)}${does.padEnd(36)}${who === "you" ? "" : LABELS[verdict]}`.trimEnd(),
      );
      for (const text of [reason, note && `(to the model) ${note}`, warning && `(to you) ${warning}`])
        if (text) console.log(indented(shortened(text)));
    }
  }
  for (const command of ["audit", "replay"]) {
    const args = [".claude/hooks/nerviz.cjs", command];
    console.log(`\n$ node ${args.join(" ")}`);
    console.log(indented(execFileSync(process.execPath, args, { cwd: root, encoding: "utf8" })));
  }
} finally {
  rmSync(root, { recursive: true, force: true });
}
