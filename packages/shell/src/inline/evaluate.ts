import { among } from "@nerviz/basics";
import type { Call } from "../call.js";
import { LIMITS } from "../limits.js";
import { UNKNOWN } from "../text.js";
import { joinPaths, type Language, NOTHING, type Script, type Token, type Value } from "./language.js";

const CLOSERS = ") ] }";
const STATEMENT_ENDS = "; \n }";

/** Finds the calls in inline code, with the arguments that are literals or built from literals. */
export function followScript(code: string, language: Language, call: Call): void {
  if (code === UNKNOWN) call.files.unknown();
  call.findings.spend(code.length / 100);
  new Evaluation(language.tokenize(code), language, { call, code, files: call.files }).run();
}

/** It knows expressions only, and steps over every token that starts none. */
class Evaluation {
  private at = 0;
  private readonly variables = new Map<string, Value>();
  /** Names whose value depends on which way the script goes. */
  private readonly unstable = new Set<string>();
  private readonly reassigned = new Set<string>();

  constructor(
    private readonly tokens: readonly Token[],
    private readonly language: Language,
    private readonly script: Script,
  ) {
    const skeleton = tokens.map(({ type, text }) => (type === "string" ? '""' : text)).join(" ");

    for (const [stretch] of skeleton.matchAll(language.bindings))
      for (const name of stretch.split(" ")) this.unstable.add(name);
    for (const [name, meaning] of language.imports(skeleton)) {
      this.variables.set(name, { ...NOTHING, name: meaning });
      this.unstable.delete(name);
    }
    const assignments = tokens.filter((_, index) => this.assignsAt(index));
    const seen = new Set<string>();
    for (const { text } of assignments) (seen.has(text) ? this.reassigned : seen).add(text);
    for (const { text, nested } of assignments)
      if (nested && this.reassigned.has(text)) this.unstable.add(text);
  }

  run(): void {
    while (this.at < this.tokens.length) this.statement();
  }

  private statement(): void {
    const name = this.assignsAt(this.at) ? this.tokens[this.at]?.text : undefined;
    if (name !== undefined) this.at += 2;
    const value = this.expression();
    if (name === undefined) return;
    const complete =
      this.at >= this.tokens.length ||
      among(STATEMENT_ENDS, this.symbol()) ||
      (this.symbol() === "," && this.assignsAt(this.at + 1));
    this.variables.set(name, complete ? value : NOTHING);
  }

  private assignsAt(index: number): boolean {
    return (
      this.tokens[index]?.type === "name" && this.symbol(index + 1) === "=" && this.symbol(index - 1) !== "."
    );
  }

  private symbol(index = this.at): string {
    const token = this.tokens[index];
    return token?.type === "symbol" ? token.text : "";
  }

  private expression(): Value {
    let value = this.chain();
    for (let operator = this.symbol(); operator === "+" || operator === "/"; operator = this.symbol()) {
      this.at++;
      const { text } = this.chain();
      if (value.text.length + text.length > LIMITS.characters) value = NOTHING;
      else
        value =
          operator === "+"
            ? { text: value.text + text }
            : { text: joinPaths([value.text, text]), isPath: value.isPath === true };
    }
    return value;
  }

  /** A value with the members and calls that follow it. */
  private chain(): Value {
    if (among(`${CLOSERS} , ; \n`, this.symbol())) {
      this.at++;
      return NOTHING;
    }
    const declares = /^(def|function)$/.test(this.tokens[this.at - 1]?.text ?? "");
    let value = this.primary();
    let receiver = NOTHING;
    for (;;) {
      const member = this.tokens[this.at + 1];
      if (this.symbol() === "." && member?.type === "name") {
        this.at += 2;
        [receiver, value] = [value, { ...NOTHING, name: `${value.name ?? ""}.${member.text}` }];
      } else if (this.symbol() === "(" && value.name && !declares) {
        value = this.language.invoke({ name: value.name, receiver, ...this.list() }, this.script) ?? NOTHING;
      } else if (this.symbol() === "[") {
        this.list();
        value = NOTHING;
      } else return value;
    }
  }

  private primary(): Value {
    const opener = this.symbol();
    if (opener === "(" || opener === "[" || opener === "{") {
      const { args } = this.list();
      if (opener === "[") return { ...NOTHING, items: args.map(({ text }) => text) };
      return (opener === "(" && args.length === 1 && args[0]) || NOTHING;
    }
    const token = this.tokens[this.at++];
    if (token?.type !== "name") return token?.type === "string" ? { text: token.text } : NOTHING;
    const { text: name, deferred } = token;
    if (this.unstable.has(name) || (deferred && this.reassigned.has(name))) return { ...NOTHING, name };
    return this.variables.get(name) ?? { ...NOTHING, name };
  }

  /** What stands between two brackets. An item that is more than one expression is unknown. */
  private list(): { args: Value[]; named: Map<string, Value> } {
    const args: Value[] = [];
    const named = new Map<string, Value>();
    const isBlock = this.symbol(this.at++) === "{";
    const atEnd = (): boolean => this.at >= this.tokens.length || among(CLOSERS, this.symbol());
    this.script.call.findings.nested(() => {
      while (!atEnd()) {
        if (isBlock || among(", \n", this.symbol())) {
          this.statement();
          continue;
        }
        const name = this.assignsAt(this.at) ? this.tokens[this.at]?.text : undefined;
        if (name) this.at += 2;
        let value = this.expression();
        for (; !atEnd() && this.symbol() !== ","; this.expression()) value = NOTHING;
        if (name) named.set(name, value);
        else args.push(value);
      }
    });
    this.at++;
    return { args, named };
  }
}
