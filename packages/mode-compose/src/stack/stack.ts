import { sep } from "node:path";
import { groupBy, statsOf } from "@nerviz/basics";
import { type Place, type Problem, relativeTo } from "../problem.js";
import { InvalidFile } from "./document.js";
import type { StackFiles } from "./find.js";
import { LayerReader } from "./layers.js";
import { mergeService, type Service } from "./service.js";

export interface Stack extends StackFiles {
  /** None if the files are invalid. */
  readonly services: readonly Service[];
  /** What kept the files from being read, in whole or in part. */
  readonly problems: readonly Problem[];
}

export function readStack(found: StackFiles): Stack {
  const { root, files, folder, scope } = found;
  const reader = new LayerReader();
  const profiles = (scope.variables("COMPOSE_PROFILES") ?? "").split(",").map((name) => name.trim());
  try {
    const layers = reader.read(files, {
      folder,
      scope: reader.withProjectName(files, folder, scope),
      trail: [],
    });
    const services = [...layers].map(([name, definitions]) => mergeService(name, definitions, profiles));
    if (reader.unread.length === 0) checkDependencies(services);
    checkContainerNames(services);
    const problems = [
      ...reader.unread.map(notRead),
      ...services.flatMap((each) => absentEnvFiles(each, root)),
    ];
    if (services.length + problems.length === 0) problems.push(noService(files));
    return { ...found, files: [...reader.files], services, problems };
  } catch (error) {
    if (!(error instanceof InvalidFile)) throw error;
    const involves = [...new Set([...reader.files, ...(error.place ? [error.place.file] : [])])];
    const problem: Problem = {
      rule: "invalid-file",
      severity: error.isDoubtful ? "warning" : "error",
      services: [],
      place: error.place,
      message: error.message.replace(root + sep, ""),
      fix: error.isDoubtful ? error.fix : `${error.fix} Until then, the stack cannot start and is unchecked.`,
      involves,
    };
    return { ...found, files: involves, services: [], problems: [problem] };
  }
}

function checkDependencies(services: readonly Service[]): void {
  const names = new Set(services.map(({ name }) => name));
  for (const { name, dependsOn, placeOf } of services.filter(({ isActive }) => isActive)) {
    const absent = dependsOn.find((other) => !names.has(other));
    if (absent !== undefined)
      throw new InvalidFile(
        `\`${name}\` depends on \`${absent}\`, and there is no such service.`,
        "Add it, or correct the name.",
        placeOf("depends_on"),
      );
  }
}

/** `docker compose ps` lets this pass, and only `up` refuses it. */
function checkContainerNames(services: readonly Service[]): void {
  const named = services.filter(({ isActive, containerName }) => isActive && containerName);
  for (const [first, second] of groupBy(named, ({ containerName }) => containerName).values()) {
    if (first && second)
      throw new InvalidFile(
        `\`${first.name}\` and \`${second.name}\` have the same \`container_name\`.`,
        "Give one of them another.",
        second.placeOf("container_name"),
      );
  }
}

/** No error, since git often ignores an env file, and a fresh checkout lacks it. */
function absentEnvFiles(service: Service, root: string): Problem[] {
  const absent = service.isActive ? service.requiredEnvFiles.filter((file) => !statsOf(file)) : [];
  return absent.map((file) => ({
    rule: "unchecked",
    severity: "warning",
    services: [service.name],
    place: service.placeOf("env_file"),
    message: `\`${service.name}\` needs ${relativeTo(root, file)}, which does not exist, so its variables are unchecked.`,
    fix: "Add the file, or give its entry `required: false`.",
    involves: service.files,
  }));
}

function noService(files: readonly string[]): Problem {
  return {
    rule: "unchecked",
    severity: "warning",
    services: [],
    message: "The Compose files define no service, so nothing is checked.",
    fix: "Add one under `services`.",
    involves: files,
  };
}

function notRead(place: Place): Problem {
  return {
    rule: "unchecked",
    severity: "warning",
    services: [],
    place,
    message: "This names a file that is remote, or whose path needs an unset variable, so it is unchecked.",
    fix: "Keep a copy in the project, or give the variable a default.",
    involves: [place.file],
  };
}
