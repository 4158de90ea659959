// What `docker compose ps` and `docker ps` print.
import { attempt, type Fields, isFields } from "@nerviz/basics";
import { itemsOf } from "../stack/document.js";
import { type Binding, parsePorts } from "../stack/ports.js";

const MOST_LINES = 10_000;

export interface Container {
  readonly name: string;
  readonly service: string;
  readonly project: string;
  /** The folder that Compose started it from. */
  readonly folder: string;
  readonly state: string;
  readonly exitCode: number;
  readonly health: string;
  /** Of `docker compose run`, such as a test run. It is no service. */
  readonly isOneOff: boolean;
  readonly bindings: readonly Binding[];
}

/** An object on each line, or before Compose 2.21 one array. Nothing if it is neither. */
export function parseContainers(output: string): Container[] | undefined {
  const whole = parseJson(output);
  const lines = output.split("\n", MOST_LINES).filter((line) => /^[[{]/.test(line));
  const rows = whole === undefined ? lines.flatMap((line) => itemsOf(parseJson(line))) : itemsOf(whole);
  const containers = rows.filter(isFields).map(containerOf);
  return containers.length === 0 && whole === undefined && output.trim() ? undefined : containers;
}

function parseJson(text: string): unknown {
  return attempt(() => JSON.parse(text));
}

function containerOf(row: Fields): Container {
  const label = (name: string): string => labelIn(row.Labels, `com.docker.compose.${name}`);
  const name = textOf(row.Name ?? row.Names).split(",")[0] ?? "";
  return {
    name,
    service: textOf(row.Service) || name,
    project: textOf(row.Project) || label("project"),
    folder: label("project.working_dir"),
    state: textOf(row.State).toLowerCase(),
    exitCode: Number(row.ExitCode ?? 0),
    health: textOf(row.Health).toLowerCase(),
    isOneOff: label("oneoff").toLowerCase() === "true" || /[-_]run[-_][\da-f]{12}$/.test(name),
    bindings: bindingsOf(row),
  };
}

function bindingsOf({ Publishers, Ports }: Fields): Binding[] {
  const publishers = itemsOf(Publishers)
    .filter(isFields)
    .map((each) => ({
      host_ip: each.URL,
      published: each.PublishedPort,
      target: each.TargetPort,
      protocol: each.Protocol,
    }));
  // Such as `0.0.0.0:8000-8001->80-81/tcp, [::]:5432->5432/tcp`.
  const entries = publishers.length > 0 ? publishers : textOf(Ports).replaceAll("->", ":").split(", ");
  return entries.flatMap((entry) => parsePorts(entry, textOf));
}

function labelIn(labels: unknown, name: string): string {
  if (isFields(labels)) return textOf(labels[name]);
  const pairs = textOf(labels).split(/,(?=[\w.-]+=)/);
  return pairs.find((pair) => pair.startsWith(`${name}=`))?.slice(name.length + 1) ?? "";
}

function textOf(value: unknown): string {
  return String(value ?? "");
}
