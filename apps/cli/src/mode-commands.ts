// The commands that the project's modes bring, as commands of the CLI.
import { messageOf } from "@nerviz/basics";
import { ProjectError } from "@nerviz/basics/problems";
import type { CommandContext, Command as ModeCommand } from "@nerviz/core";
import { type Engine, type ModePlan, withCliCommand } from "@nerviz/core/engine";
import { commandContext, UsageError } from "@nerviz/runtime";
import { type Command, type Commands, EXIT, type Invocation, type Project } from "./command.js";
import { FINDING_FLAGS, printFindings } from "./findings.js";
import { printable } from "./output.js";
import { startProgress } from "./progress.js";

export async function modeCommands(project: Project): Promise<Commands> {
  const engine = await project.open();
  const commands: Record<string, Command> = {};
  for (const mode of engine.plan.modes) {
    for (const [words, command] of Object.entries((await engine.loadMode(mode.name)).commands ?? {})) {
      commands[words] = adapt(command, mode, engine);
    }
  }
  return commands;
}

/** Runs a mode's own code, and names the mode if that fails. */
export async function inMode<Result>(
  mode: ModePlan,
  engine: Engine,
  { operands, flags }: Omit<Invocation, "project">,
  work: (context: CommandContext) => Result | Promise<Result>,
): Promise<Result> {
  const progress = startProgress();
  try {
    return await work(
      await commandContext(mode, engine, { cwd: process.cwd(), operands, flags, progress: progress.show }),
    );
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new ProjectError(`${mode.name}: ${withCliCommand(messageOf(error), engine.plan)}`);
  } finally {
    progress.clear();
  }
}

function adapt(command: ModeCommand, mode: ModePlan, engine: Engine): Command {
  const { description, operands, flags } = command;
  return {
    description,
    operands,
    flags: { ...flags, ...("find" in command && FINDING_FLAGS) },
    async run(invocation) {
      if ("find" in command) {
        const findings = await inMode(mode, engine, invocation, (context) => command.find(context));
        return printFindings(findings, mode.name, invocation);
      }
      const { text, json, failed } = await inMode(mode, engine, invocation, (context) =>
        command.run(context),
      );
      const output =
        invocation.flags.json && json
          ? JSON.stringify(json, null, 2)
          : printable(withCliCommand(text, engine.plan));
      if (output) console.log(output);
      return failed ? EXIT.failed : EXIT.fine;
    },
  };
}
