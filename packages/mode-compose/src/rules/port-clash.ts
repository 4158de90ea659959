import type { Problem } from "../problem.js";
import { collide } from "../stack/ports.js";
import type { Service } from "../stack/service.js";
import { portsByNumber, severityFor } from "./services.js";

export function portClashes(services: readonly Service[]): Problem[] {
  return [...services.flatMap(clashWithItself), ...clashesBetween(services)];
}

function clashWithItself(service: Service): Problem[] {
  const groups = [...portsByNumber(service).values()];
  const twice = groups.find((ports) =>
    ports.some((port, index) => ports.slice(0, index).some((other) => collide(port, other))),
  );
  const [port] = twice ?? (service.replicas > 1 ? groups[0] : undefined) ?? [];
  if (!port) return [];
  const [what, fix] = twice
    ? [
        "twice",
        "Compose adds an override's `ports` to the earlier ones. Write `ports: !override` to replace them.",
      ]
    : [
        `from each of its ${service.replicas} replicas`,
        "Publish a range of ports, or leave the host port out.",
      ];
  return [
    {
      rule: "port-clash",
      severity: severityFor(service),
      services: [service.name],
      place: service.placeOf("ports"),
      message: `\`${service.name}\` publishes host port ${port.published} ${what}, so it cannot start.`,
      fix,
      involves: service.files,
    },
  ];
}

function clashesBetween(services: readonly Service[]): Problem[] {
  return services.flatMap((service, index) => {
    const own = portsByNumber(service);
    return services.slice(0, index).flatMap((other): Problem[] => {
      const shared = other.ports.find((port) => own.get(port.published)?.some((each) => collide(each, port)));
      if (!shared || !startTogether(service, other)) return [];
      return [
        {
          rule: "port-clash",
          severity: severityFor(service, other),
          services: [other.name, service.name],
          place: service.placeOf("ports"),
          message: `\`${other.name}\` and \`${service.name}\` both publish host port ${shared.published}, so one of them cannot start.`,
          fix: "Give one of them another host port, or put them in different profiles.",
          involves: [...other.files, ...service.files],
        },
      ];
    });
  });
}

/** A service in a profile of its own is often meant to stand in for another, on the same port. */
function startTogether(a: Service, b: Service): boolean {
  return (a.isActive && b.isActive) || a.profiles.some((profile) => b.profiles.includes(profile));
}
