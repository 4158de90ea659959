import { sep } from "node:path";
import type { RunResult } from "@nerviz/core";
import { shownLines } from "@nerviz/secrets";
import type { Options } from "../options.js";
import type { Problem } from "../problem.js";
import type { Stack } from "../stack/stack.js";
import { parseContainers } from "./containers.js";
import type { Docker } from "./docker.js";
import { failedServices } from "./failures.js";
import { takenPorts } from "./taken-ports.js";

/** Faults of the files themselves. Not a variable that is missing, which the user's own shell may set. */
const REFUSED = [
  /^validating |invalid compose project|^empty compose file|^top-level object must be|^non-string key in /,
  /^yaml: |^go-yaml load error|^failed to parse .*yaml: /,
  /^invalid (containerPort|hostPort|proto|IP address|ranges specified)|^no port specified/,
  /^dependency cycle detected|^'services\[/,
  /invalid interpolation format|^failed to read .*: Invalid template/,
];
const REFUSAL_LINES = 3;
const UNSET_VARIABLE = /variable is not set/;
/** Compose quotes the value, which may be a password. */
const ENV_VALUE = /(?<=Invalid template).*/;
const NO_DAEMON = /docker daemon|docker API|error during connect/i;

/** What Docker says about the stack, or one warning that says why it said nothing. */
export async function stateProblems(stack: Stack, docker: Docker, options: Options): Promise<Problem[]> {
  if (stack.problems.some(({ rule }) => rule === "invalid-file")) return [];
  const listed = await docker.listOwn();
  const own = listed.status === "ok" ? parseContainers(listed.stdout) : undefined;
  if (!own) return [refusal(listed, stack) ?? unchecked("The containers", listed)];
  // The container of a service that was removed from the files is still listed.
  const services = own.filter(
    ({ isOneOff, service }) => !isOneOff && stack.services.some(({ name }) => name === service),
  );
  const hasPorts = stack.services.some(({ ports }) => ports.some(({ published }) => published));
  const [failures, running] = await Promise.all([
    failedServices(services, docker, options),
    hasPorts ? docker.listRunning() : undefined,
  ]);
  if (!running) return failures;
  const others = running.status === "ok" ? parseContainers(running.stdout) : undefined;
  return [
    ...failures,
    ...(others ? takenPorts(stack, own, others) : [unchecked("Other projects' ports", running)]),
  ];
}

function unchecked(what: string, result: RunResult): Problem {
  return {
    rule: "unchecked",
    severity: "warning",
    services: [],
    message: `${what} are unchecked: ${causeOf(result)}`,
    fix: 'The files are checked all the same. Where Docker is not wanted, set modes.compose.ignore to [{ rule: "unchecked" }].',
  };
}

function refusal({ status, stderr }: RunResult, { root, files, services }: Stack): Problem | undefined {
  const reason = shownLines(stderr.replaceAll(root + sep, ""), "last", REFUSAL_LINES)
    .find((line) => REFUSED.some((pattern) => pattern.test(line)))
    ?.replace(ENV_VALUE, ".");
  if (status !== "failed" || !reason || UNSET_VARIABLE.test(stderr)) return undefined;
  // A service whose profile is off is "undefined" too, and the user may always pass that profile.
  if (services.some(({ name }) => reason.includes(`undefined service "${name}"`))) return undefined;
  return {
    rule: "invalid-file",
    severity: "error",
    services: [],
    message: `Compose refuses the files: ${reason}`,
    fix: "Correct that. Until then, the stack cannot start and its containers are unchecked.",
    involves: files,
  };
}

function causeOf({ status, stderr }: RunResult): string {
  const failed =
    NO_DAEMON.test(stderr) && !/permission denied/i.test(stderr)
      ? "the Docker daemon does not answer."
      : shownLines(stderr, "last", 1)[0]?.replace(ENV_VALUE, ".");
  return {
    missing: "Docker or its Compose plugin is not installed.",
    timeout: "Docker did not answer in time.",
    failed: failed ?? "Docker failed, and gave no reason.",
    ok: "Docker's answer is not JSON. Nerviz needs Compose 2 or later.",
  }[status];
}
