import type { Options, Rule } from "../options.js";
import type { Problem } from "../problem.js";
import type { Container } from "./containers.js";
import type { Docker } from "./docker.js";

/** What Ctrl-C and `docker compose stop` leave: SIGINT and SIGTERM. */
const STOPPED = [130, 143];
const KILLED = 137;
/** Docker gives it to every container that was running when the machine went down. */
const CUT_OFF = 255;
const MOST_LOGS = 4;

interface Failure {
  readonly rule: Rule;
  readonly service: string;
  readonly text: string;
  readonly isDoubtful?: boolean;
}

/** One for each service that does not work, however many of its replicas fail. */
export async function failedServices(
  containers: readonly Container[],
  docker: Docker,
  { exited }: Options,
): Promise<Problem[]> {
  const all = await Promise.all(containers.map((container) => failureOf(container, docker)));
  const failures = new Map(all.flatMap((failure) => (failure ? [[failure.service, failure]] : [])));
  return Promise.all(
    [...failures.values()].map(async ({ rule, service, text, isDoubtful }, index): Promise<Problem> => {
      const log = index < MOST_LOGS ? await docker.lastLogLines(service) : [];
      const compose = docker.composeCommand;
      return {
        rule,
        severity: isDoubtful || (rule === "exited" && exited === "warn") ? "warning" : "error",
        services: [service],
        message: `\`${service}\` ${text}.`,
        fix: [
          ...log.map((line) => `| ${line}`),
          `Find the cause with \`${compose} logs ${service}\`, fix it, and run \`${compose} up -d ${service}\`.`,
        ].join("\n  "),
      };
    }),
  );
}

async function failureOf(container: Container, docker: Docker): Promise<Failure | undefined> {
  const { name, service, state, exitCode, health } = container;
  const failure = (rule: Rule, text: string): Failure => ({ rule, service, text });
  if (state === "dead") return failure("exited", "is dead");
  if (state === "restarting") return failure("restarting", "keeps restarting");
  if (state === "running" && health === "unhealthy") return failure("unhealthy", "runs, but is unhealthy");
  if (state !== "exited" || exitCode === 0 || STOPPED.includes(exitCode)) return undefined;
  if (exitCode === CUT_OFF)
    return {
      ...failure("exited", `exited with code ${CUT_OFF}, as it does when Docker restarts`),
      isDoubtful: true,
    };
  if (exitCode !== KILLED) return failure("exited", `exited with code ${exitCode}`);
  // A stop ends in SIGKILL too, when the program takes no notice of SIGTERM.
  const isOutOfMemory = await docker.ranOutOfMemory(name);
  if (isOutOfMemory === false) return undefined;
  return failure(
    "exited",
    `exited with code ${KILLED}: ${isOutOfMemory ? "it ran out of memory" : "it was killed"}`,
  );
}
