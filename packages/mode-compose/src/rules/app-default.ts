// An app that runs on the host falls back on its defaults, and finds the stack only on a published port.

import type { Problem } from "../problem.js";
import { backendOf } from "../sources/backends.js";
import type { AppDefault } from "../sources/defaults.js";
import type { Service } from "../stack/service.js";
import type { Stack } from "../stack/stack.js";
import { parseImage } from "./images.js";
import { describePorts, isPublished, severityFor } from "./services.js";

export function strayDefaults({ services, scope }: Stack, defaults: readonly AppDefault[]): Problem[] {
  return defaults.flatMap((each): Problem[] => {
    const { port, variables, file, line } = each;
    // A variable that is set here replaces the default, and may well move the published port with it.
    if (isPublished(port, services) || variables.some((name) => scope.variables(name))) return [];
    const meant = servicesMeant(each, services);
    const service = meant.find(({ isActive }) => isActive) ?? meant[0];
    // Where Docker picks the port, the app must look it up anyway, as Spring Boot does.
    if (!service || meant.some(({ ports }) => ports.some(({ published }) => !published))) return [];
    if (meant.some(({ hasUnknownPorts }) => hasUnknownPorts)) return [];
    const published = service.ports.length > 0 ? describePorts(service) : "no port";
    return [
      {
        rule: "app-default",
        severity: severityFor(service),
        services: [service.name],
        place: { file, line },
        message: `The default${variables.length > 0 ? ` of ${variables.join(" and ")}` : ""} points at localhost:${port}, but \`${service.name}\` publishes ${published}.`,
        fix: `Point the default at a port that \`${service.name}\` publishes, or publish ${port}.`,
        involves: [file, ...service.files],
      },
    ];
  });
}

/** Those that a container's value for the same variable names, or else those that speak the default's protocol. */
function servicesMeant({ variables, backend }: AppDefault, services: readonly Service[]): Service[] {
  // The project's own programs run on the host beside the app, with no published port.
  const pulled = services.filter(({ isBuilt }) => !isBuilt);
  const named = pulled.filter((service) =>
    services.some(
      (app) =>
        app !== service && variables.some((name) => pointsAt(app.environment.get(name) ?? "", service)),
    ),
  );
  if (named.length > 0 || !backend) return named;
  return pulled.filter(({ image }) => backendOf("image", parseImage(image).repository) === backend);
}

function pointsAt(value: string, { hostNames }: Service): boolean {
  const hosts = value.split(",").map((item) => /^(?:.*@|.*?\/\/)?([\w.-]*)/.exec(item.trim())?.[1] ?? "");
  return hosts.some((host) => hostNames.includes(host));
}
