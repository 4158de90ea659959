import { among, lookUp } from "@nerviz/basics";
import { runChildShell } from "../bash/script.js";
import { Files } from "../files.js";
import type { Findings } from "../findings.js";
import { recordProgram, startProgram } from "../programs/start.js";
import { type Arg, UNKNOWN } from "../text.js";
import { runCmdlet, type Session } from "./cmdlets.js";
import { type Token, tokenize, wordValue } from "./tokens.js";

const KEYWORDS =
  "if elseif else foreach for while do until switch try catch finally function param return throw";

/** False when its quotes or brackets do not match. */
export function runPowerShell(
  source: string,
  findings: Findings,
  cwd: string | undefined,
  env: Readonly<Record<string, Arg>>,
): boolean {
  findings.spend(source.length / 200);
  const tokens = tokenize(source);
  return (
    tokens !== undefined &&
    new Reader(source, tokens, { findings, cwd, locations: [], variables: new Map(), env }).script()
  );
}

/** Follows commands in the order they are written. It does not know control flow: any block may or may not run. */
class Reader {
  private at = 0;
  private balanced = true;

  constructor(
    private readonly source: string,
    private readonly tokens: readonly Token[],
    private readonly session: Session,
  ) {}

  script(): boolean {
    this.statements();
    return this.balanced && this.at >= this.tokens.length;
  }

  private statements(): void {
    for (let token = this.tokens[this.at]; token && token.type !== "close"; token = this.tokens[this.at]) {
      if (token.type === "end" || token.type === "pipe") this.at++;
      else this.session.findings.nested(() => this.statement(token));
    }
  }

  private statement(first: Token): void {
    const [, name, operator] = /^\$\{?([\w:]+)\}?\s*(\+?=)$/.exec(first.text) ?? [];
    if (name) this.at++;
    const value = this.command();
    if (!name) return;
    const text = operator === "=" ? value : UNKNOWN;
    this.session.variables.set(name.toLowerCase(), text);
    if (/^env:/i.test(name))
      this.session.env = { ...this.session.env, [name.slice(4)]: { text, written: `$${name}` } };
  }

  /** Runs one command, or returns the value of a lone string or variable. */
  private command(): string {
    const start = this.tokens[this.at]?.start;
    const args: Arg[][] = [];
    const redirects: [operator: string, target: string][] = [];
    let called = false;
    for (
      let token = this.tokens[this.at];
      token && !among("end pipe close", token.type);
      token = this.tokens[this.at]
    ) {
      if (token.type !== "word" && token.type !== "open") this.at++;
      if (token.type === "call") called = true;
      else if (token.type === "comma") args.at(-1)?.push(this.argument());
      else if (token.type !== "redirect") args.push([this.argument()]);
      else if (!token.text.includes("&")) redirects.push([token.text, this.argument().text]);
    }
    const { findings, cwd, env } = this.session;
    const files = new Files(findings, cwd, this.source.slice(start, this.tokens[this.at - 1]?.end));
    for (const [operator, target] of redirects) {
      if (!/^nul$/i.test(target))
        files.write(target.replaceAll("\\", "/"), operator.endsWith(">>") ? { append: true } : {});
    }
    const argv = args.flat();
    const [program] = argv;
    if (!program || among(KEYWORDS, program.written.toLowerCase())) return UNKNOWN;
    if (!called && /^['"$@({[\d-]/.test(program.written))
      return argv.length === 1 && this.tokens[this.at]?.type !== "pipe" ? program.text : UNKNOWN;
    const process = { findings, files, env, stdin: { text: UNKNOWN }, shell: runChildShell };
    if (runCmdlet(program.text, args.slice(1), files, this.session)) recordProgram(argv, process);
    else startProgram(argv, process);
    return UNKNOWN;
  }

  private argument(): Arg {
    const token = this.tokens[this.at];
    if (token?.type !== "word" && token?.type !== "open") return { text: UNKNOWN, written: "" };
    this.at++;
    if (token.type === "word")
      return { text: wordValue(token.text, (name) => this.variable(name)), written: token.text };
    this.block(token.text.endsWith("{"));
    // `$(...)\file` and `(...).Path` are one argument.
    if (
      this.tokens[this.at]?.type === "word" &&
      this.tokens[this.at]?.start === this.tokens[this.at - 1]?.end
    )
      this.at++;
    return { text: UNKNOWN, written: this.source.slice(token.start, this.tokens[this.at - 1]?.end) };
  }

  private block(optional: boolean): void {
    const { session } = this;
    const { cwd, variables } = session;
    session.findings.spend(variables.size / 100);
    if (optional) session.variables = new Map(variables);
    this.statements();
    this.balanced &&= this.tokens[this.at++] !== undefined;
    if (!optional) return;
    if (session.cwd !== cwd) session.cwd = undefined;
    for (const [name, value] of session.variables)
      if (variables.get(name) !== value) session.variables.set(name, UNKNOWN);
  }

  private variable(name: string): string {
    const { variables, cwd, findings } = this.session;
    const { home, temp } = findings.places;
    const automatic = {
      null: "",
      pwd: cwd,
      home,
      "env:home": home,
      "env:userprofile": home,
      "env:temp": temp,
      "env:tmp": temp,
    };
    return variables.get(name) ?? lookUp(automatic, name) ?? UNKNOWN;
  }
}
