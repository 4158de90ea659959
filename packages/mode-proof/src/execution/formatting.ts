// A formatter changes how code looks. What ran before it has run, and what it alone touched was not written.
import type { Program, ShellEvent } from "@nerviz/core";
import { runnerName } from "../runners/names.js";

export const FORMATTING_CALLS = "formatting";

const FORMATTERS =
  "autopep8 biome black clang-format dprint eslint gofmt goimports isort ktlint prettier rubocop ruff rustfmt shfmt yapf";
/** The first operand tells what they do. A script's name is all that is known of it. */
const TASK_RUNNERS = "bun cargo dart deno dotnet go just make mix npm pnpm yarn";
const FORMATTING_TASKS = ["fmt", "format", "lint", "prettier"];
const CHECKING_TASKS = ["check", "test", "typecheck", "vet"];
/** Often on the same line, and no writers of code. Of a wrapper, what it starts is judged too. */
const BYSTANDERS =
  "bunx cd echo grep head jest mypy npx poetry pyright pytest tail time timeout true tsc uv uvx vitest wc";
const GIT_BYSTANDERS = "add commit diff status";

function isFormatter(program: Program): boolean {
  return among(FORMATTERS, toolOf(program)) || hasTask(program, FORMATTING_TASKS);
}

export function onlyFormats({ command, programs }: ShellEvent): boolean {
  const isBystander = (program: Program): boolean =>
    among(BYSTANDERS, toolOf(program)) ||
    among(GIT_BYSTANDERS, program.git?.command) ||
    hasTask(program, [...CHECKING_TASKS, "exec", "dlx", ...FORMATTERS.split(" ")]);
  return (
    programs.some(isFormatter) &&
    programs.every((program) => isFormatter(program) || isBystander(program)) &&
    !/>(?!&|\s*\/dev\/null)/.test(command)
  );
}

function toolOf({ name, argv }: Program): string | undefined {
  return argv[1] === "-m" && runnerName(name) === "python" ? argv[2] : name;
}

function hasTask({ name, argv }: Program, tasks: readonly string[]): boolean {
  if (!among(TASK_RUNNERS, name)) return false;
  const task = argv.slice(1).find((word) => word !== "run" && !word.startsWith("-"));
  return tasks.includes(task?.split(":")[0] ?? "");
}

function among(names: string, name: string | undefined): boolean {
  return ` ${names} `.includes(` ${name} `);
}
