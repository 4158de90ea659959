import type { Command, Commands } from "./command.js";

export function overview(commands: Commands): string {
  return `Usage: nerviz <command> [options]\n\n${tableOf(commands)}\n\nRun \`nerviz <command> --help\` for its options.`;
}

export function helpFor(
  name: string,
  { description, operands, flags = {} }: Command,
  subcommands: Commands,
): string {
  const rows = Object.entries(flags).map(([flag, { type, short, description: text }]) => {
    const spelling = `${short ? `-${short}, ` : ""}--${flag}${type === "string" ? " <value>" : ""}`;
    return [spelling, text] as const;
  });
  const parts = [
    `Usage: nerviz ${name} [options]${operands ? ` ${operands}` : ""}`,
    description,
    columns([...rows, ["-h, --help", "Show this help."]]),
    tableOf(subcommands),
  ];
  return parts.filter(Boolean).join("\n\n");
}

function tableOf(commands: Commands): string {
  return columns(Object.entries(commands).map(([name, { description }]) => [name, description] as const));
}

function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}
