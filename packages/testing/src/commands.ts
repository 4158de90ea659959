import { join } from "node:path";
import type { CommandContext, Finding, Health, Mode, Report } from "@nerviz/core";
import type { Engine } from "@nerviz/core/engine";
import { commandContext } from "@nerviz/runtime";

export interface Arguments {
  readonly operands?: readonly string[];
  readonly flags?: CommandContext["flags"];
  /** From the project root. */
  readonly cwd?: string;
}

/** The modes' commands, as the CLI would call them. Their answers come back as values. */
export class Commands {
  /** @internal */
  constructor(private readonly engine: Engine) {}

  async find(words: string, given: Arguments = {}): Promise<readonly Finding[]> {
    const [{ commands }, context] = await this.open(words, given);
    const command = commands?.[words];
    if (!command || !("find" in command)) throw new Error(`There is no command "${words}" with a \`find\`.`);
    return command.find(context);
  }

  async run(words: string, given: Arguments = {}): Promise<Report> {
    const [{ commands }, context] = await this.open(words, given);
    const command = commands?.[words];
    if (!command || !("run" in command)) throw new Error(`There is no command "${words}" with a \`run\`.`);
    return command.run(context);
  }

  async doctor(mode: string): Promise<readonly Health[]> {
    const [loaded, context] = await this.open(mode, {});
    return loaded.doctor?.(context) ?? [];
  }

  private async open(
    words: string,
    { operands = [], flags = {}, cwd = "." }: Arguments,
  ): Promise<[Mode, CommandContext]> {
    const { engine } = this;
    const plan = engine.plan.modes.find(({ name }) => name === words.split(" ")[0]);
    if (!plan) throw new Error(`"${words}" names none of the scenario's modes.`);
    const invocation = { operands, flags, cwd: join(engine.root, cwd), progress: (): void => {} };
    return [await engine.loadMode(plan.name), await commandContext(plan, engine, invocation)];
  }
}
