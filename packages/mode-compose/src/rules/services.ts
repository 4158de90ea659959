// What several rules ask about a service.
import { groupBy } from "@nerviz/basics";
import { listOf } from "@nerviz/basics/wording";
import type { Problem } from "../problem.js";
import type { Port } from "../stack/ports.js";
import type { Service } from "../stack/service.js";

const LOCAL_HOST = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|host\.docker\.internal)$/i;

/** A fault in a service that does not start by default harms nobody yet. */
export function severityFor(...services: Service[]): Problem["severity"] {
  return services.every(({ isActive }) => isActive) ? "error" : "warning";
}

export function isLocalHost(host: string): boolean {
  return LOCAL_HOST.test(host);
}

export function isPublished(port: number, services: readonly Service[]): boolean {
  return services.some(({ ports }) => ports.some(({ published }) => published === port));
}

/** Ranges can hold thousands of ports, too many to compare each with each. */
export function portsByNumber({ ports }: Service): Map<number | undefined, Port[]> {
  const fixed = ports.filter(({ published }) => published);
  return groupBy(fixed, ({ published }) => published);
}

export function describePorts({ ports }: Service): string {
  const numbers = ports.flatMap(({ published }) => published ?? []);
  return listOf(numbers.map(String)) || "no fixed port";
}
