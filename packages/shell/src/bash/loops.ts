import type { ArithmeticFor, CompoundList, For, Select, While } from "unbash";
import { LIMITS } from "../limits.js";
import { isKnown, perhaps, TOO_MANY, UNKNOWN } from "../text.js";
import { afterwards, type Outcome, type Shell, takeInput } from "./shell.js";
import { assigned, meet, type State, valuesOf } from "./state.js";
import { run, runFrom } from "./statements.js";
import { expandWord, runSideEffects } from "./words.js";

/** Where one round leads: on to the next, or out of the loop. */
interface Round {
  readonly next: State | undefined;
  readonly out: State | undefined;
  readonly output: string;
}

export function runFor(shell: Shell, { type, name, wordlist, body }: For | Select): Outcome {
  const [words, sources] = shell.findings.traced(() =>
    wordlist?.flatMap((word) => expandWord(shell, word, LIMITS.folders)).map(({ text }) => text),
  );
  const items = type === "Select" ? [UNKNOWN] : (words ?? valuesOf(shell.state, "@"));
  return forEach(shell, items, (item) =>
    runBody(shell, assigned(shell.state, name.value, [item], sources), body),
  );
}

export function runArithmeticFor(shell: Shell, { initialize, test, update, body }: ArithmeticFor): Outcome {
  for (const expression of [initialize, test, update]) if (expression) runSideEffects(shell, expression);
  return forEach(shell, [UNKNOWN], () => runBody(shell, shell.state, body));
}

export function runWhile(shell: Shell, { kind, clause, body }: While): Outcome {
  if (kind === "while" && readsLines(clause)) {
    const { text } = takeInput(shell);
    const lines = text.includes(UNKNOWN) ? [UNKNOWN] : text.split(/[\n\0]/);
    if (lines.at(-1) === "") lines.pop();
    const outcome = forEach(shell, lines, (line) => {
      shell.stdin.unread = { text: `${line}\n` };
      return runBody(shell, run(shell, clause).ok, body);
    });
    // The last, failing `read` overwrites the variables.
    const takeBack = shell.findings.checkpoint();
    const end = afterwards(runFrom(shell, outcome.ok, clause));
    takeBack();
    return ended(end, outcome.output);
  }
  const { out, output } = repeat(shell, () => {
    const test = run(shell, clause);
    const [enter, leave] = kind === "while" ? [test.ok, test.failed] : [test.failed, test.ok];
    const round = runBody(shell, enter, body);
    return { ...round, out: meet(round.out, leave), output: test.output + round.output };
  });
  return ended(out, output);
}

/** `read line`, also with the usual `|| [ -n "$line" ]`. */
function readsLines({ commands }: CompoundList): boolean {
  const only = commands.length === 1 ? commands[0]?.command : undefined;
  const first = only?.type === "AndOr" && only.operators.join() === "||" ? only.commands[0] : only;
  return first?.type === "Command" && first.name?.text === "read" && first.redirects.length === 0;
}

/** A known item makes one round. Any other may stand for none or many. */
function forEach(shell: Shell, all: readonly string[], round: (item: string) => Round): Outcome {
  const { findings } = shell;
  const outerRounds = findings.rounds;
  const items = all.length * outerRounds > LIMITS.rounds ? [TOO_MANY] : all;
  findings.rounds *= items.length;
  let { next, out, output }: Round = { next: shell.state, out: undefined, output: "" };
  for (const item of items) {
    if (!next) break;
    shell.state = next;
    const result = isKnown(item) ? round(item) : repeat(shell, () => round(item));
    output += out ? perhaps(result.output) : result.output;
    next = result.next;
    out = meet(out, result.out);
  }
  findings.rounds = outerRounds;
  return ended(meet(next, out), output);
}

/** Any number of rounds: forgets what a round changes, and tries again until one round stands for all. */
function repeat(shell: Shell, round: () => Round): Round {
  const { writes } = shell.findings;
  const firstWrite = writes.length;
  const jumps = [...shell.jumps];
  const takeBack = shell.findings.checkpoint();
  for (;;) {
    const entry = shell.state;
    const { next, out, output } = round();
    const widened = meet(entry, next) ?? entry;
    if (widened === entry) {
      const repeated = writes.splice(firstWrite);
      for (const write of repeated)
        writes.push(
          write.append && write.text
            ? { path: write.path, kind: write.kind, step: write.step, append: true }
            : write,
        );
      return { next: entry, out, output: perhaps(output) };
    }
    takeBack();
    shell.jumps = [...jumps];
    shell.state = widened;
  }
}

function runBody(shell: Shell, entry: State | undefined, body: CompoundList): Round {
  const outer = shell.jumps.length;
  const outcome = runFrom(shell, entry, body);
  const jumps = shell.jumps.splice(outer);
  let next = afterwards(outcome);
  let out: State | undefined;
  for (const jump of jumps) {
    if (jump.kind === "exit" || jump.kind === "return") shell.jumps.push(jump);
    else if (jump.kind === "continue" && jump.levels === 1) next = meet(next, jump.state);
    else if (jump.levels === 1) out = meet(out, jump.state);
    else shell.jumps.push({ ...jump, levels: jump.levels - 1 });
  }
  return { next, out, output: jumps.length > 0 ? perhaps(outcome.output) : outcome.output };
}

const ended = (state: State | undefined, output: string): Outcome => ({ ok: state, failed: state, output });
