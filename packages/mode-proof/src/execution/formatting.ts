// Formatting neither undoes an earlier run, nor counts as writing code.
import { among } from "@nerviz/basics";
import type { Program, ShellEvent } from "@nerviz/core";
import { runnerName } from "../runners/names.js";

export const FORMATTING_CALLS = "formatting";

const FORMATTERS =
  "autopep8 biome black clang-format dprint eslint gofmt goimports golangci-lint isort ktlint oxlint prettier rubocop " +
  "ruff rustfmt shfmt yapf";
const FORMATTING_TASKS = "clippy fmt format lint prettier spotless spotlessApply";
/** These take one task, and then its arguments. A script's name is all that is known of it. */
const ONE_TASK = "bun cargo dart deno dotnet go mix npm pnpm yarn";
const MANY_TASKS = "gradle gradlew just make mvn mvnw";
const VALUED_FLAGS = "-C -F -f -pl -w --cwd --dir --filter --prefix --workspace";
/** Often on the same line, and no writers of code. Of a wrapper, what it starts is judged too. */
const BYSTANDERS =
  "bunx cat cd echo grep head jest ls mypy npx poetry pyright pytest tail time timeout true tsc uv uvx vitest wc";
const HARMLESS_TASKS = `check dlx exec test typecheck vet ${FORMATTING_TASKS} ${FORMATTERS}`;
const GIT_BYSTANDERS = "add commit diff status";

export function onlyFormats({ command, programs: all }: ShellEvent): boolean {
  const programs = all.filter(({ within }) => !within);
  return programs.some(formats) && programs.every(isHarmless) && !/>(?!&|\s*\/dev\/null)/.test(command);
}

function formats(program: Program): boolean {
  return among(FORMATTERS, toolOf(program)) || tasksOf(program).some((task) => among(FORMATTING_TASKS, task));
}

function isHarmless(program: Program): boolean {
  const tasks = tasksOf(program);
  return (
    among(`${FORMATTERS} ${BYSTANDERS}`, toolOf(program)) ||
    among(GIT_BYSTANDERS, program.git?.command) ||
    (among("source .", program.name) && program.argv[1]?.endsWith("/activate") === true) ||
    (tasks.length > 0 && tasks.every((task) => among(HARMLESS_TASKS, task)))
  );
}

function toolOf({ name, argv }: Program): string | undefined {
  return argv[1] === "-m" && runnerName(name) === "python" ? argv[2] : name;
}

/** `lint:fix` is `lint`. */
function tasksOf({ name, argv }: Program): string[] {
  if (!among(`${ONE_TASK} ${MANY_TASKS}`, name)) return [];
  const words = argv
    .slice(1)
    .filter((word, index) => word !== "run" && !word.startsWith("-") && !among(VALUED_FLAGS, argv[index]));
  return words.slice(0, among(ONE_TASK, name) ? 1 : undefined).map((word) => word.split(":")[0] ?? "");
}
