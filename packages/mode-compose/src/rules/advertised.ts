// A broker answers a client's first call with the address to use from then on. The port may be open, and still
// no client on the host gets through.
import type { Problem } from "../problem.js";
import type { Service } from "../stack/service.js";
import { type Address, advertisedBy, type Setting } from "./advertised-settings.js";
import { describePorts, isLocalHost, isPublished, severityFor } from "./services.js";

const ADVERTISES_TO_PEERS = /(^|\/)(cockroach|consul|k3s|nomad|tidb|tikv|yugabyte)(:|@|$)/;
/** 9092 to 9094, and 19092 and their like. */
const KAFKA_PORT = /^\d?909[2-4]$/;

export function unreachableAddresses(services: readonly Service[]): Problem[] {
  const judged = services.filter(
    ({ ports, hasUnknownPorts, image }) =>
      ports.length > 0 && !hasUnknownPorts && !ADVERTISES_TO_PEERS.test(image),
  );
  return judged.flatMap((service) => {
    const settings = advertisedBy(service);
    const withPorts = settings.filter(({ addresses }) => addresses.some(({ port }) => port));
    // A bare host name is the older setting, which a list of listeners replaces.
    return (withPorts.length > 0 ? withPorts : settings)
      .filter(
        (setting) =>
          isForTheHost(setting, service) && !setting.addresses.some((each) => isReachable(each, services)),
      )
      .map((setting) => problemOf(setting, service));
  });
}

/** Not if the service publishes only some other port, such as that of its metrics. */
function isForTheHost({ name, addresses }: Setting, { ports }: Service): boolean {
  const numbers = ports.flatMap(({ target, published }) => [target, published]);
  if (addresses.some(({ port }) => port === undefined || numbers.includes(port))) return true;
  return /kafka|listeners/i.test(name) && numbers.some((number) => KAFKA_PORT.test(String(number)));
}

/** A name with a dot may be in anyone's DNS. */
function isReachable({ host, port }: Address, services: readonly Service[]): boolean {
  if (isLocalHost(host)) return port === undefined || isPublished(port, services);
  return /^$|^\[|\./.test(host) && !services.some(({ hostNames }) => hostNames.includes(host));
}

function problemOf({ name, key, addresses }: Setting, service: Service): Problem {
  const list = addresses.map(({ host, port }) => (port ? `${host}:${port}` : host)).join(", ");
  return {
    rule: "advertised-address",
    severity: severityFor(service),
    services: [service.name],
    place: service.placeOf(key),
    message: `\`${service.name}\` publishes ${describePorts(service)}, but ${name} advertises only ${list}, which no client on the host can reach.`,
    fix: "Advertise localhost with a published port too, or stop publishing the port if only containers use it.",
    involves: service.files,
  };
}
